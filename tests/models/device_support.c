#include "tests/models/device_support.h"

Board board_named(const char *name)
{
    for (size_t i = 0; i < board_count; i++) {
        if (g_str_equal(boards[i].name, name)) {
            return boards[i];
        }
    }
    g_error("no board is named %s", name);
}

PowerSettings powered_by(PowerSource source)
{
    return (PowerSettings){ .source = source,
                            .start_percent = 100,
                            .charge_for_us = 8 * HOUR_US,
                            .charger_ma = 500,
                            .daylight_us = 12 * HOUR_US,
                            .screen_timeout_us = -1 };
}

static Device *settled(const Board *board, const PowerSettings *settings, bool is_router)
{
    Device *device = device_new(board, settings, is_router, random_stream(1, 1, "habit"), 0);

    device_power_on(device, 0, false);
    return device;
}

Device *settled_client(Board board, PowerSettings settings)
{
    return settled(&board, &settings, false);
}

Device *settled_router(Board board, PowerSettings settings)
{
    return settled(&board, &settings, true);
}

double used_mah(Device *device, int64_t now_us, ChargeCause cause)
{
    return device_read(device, now_us).used_mah[cause];
}

double total_used_mah(Device *device, int64_t now_us)
{
    double total_mah = 0;

    for (ChargeCause cause = 0; cause < CHARGE_CAUSE_COUNT; cause++) {
        total_mah += used_mah(device, now_us, cause);
    }
    return total_mah;
}

double used_mas(Device *device, int64_t now_us, ChargeCause cause)
{
    return 3600 * used_mah(device, now_us, cause);
}

int64_t run_until(Device *device, DeviceAction expected, int64_t from_us, int64_t limit_us)
{
    for (int64_t now_us = from_us; now_us <= limit_us;) {
        const DeviceCheck check = device_check(device, now_us);

        if (check.action != DEVICE_CARRY_ON) {
            cr_assert_eq(check.action, expected);
            if (expected == DEVICE_SHUT_DOWN) {
                device_power_off(device, now_us);
            } else {
                device_power_on(device, now_us, true);
            }
            return now_us;
        }
        cr_assert_gt(check.next_check_us, now_us);
        now_us = check.next_check_us;
    }
    return NEVER_US;
}
