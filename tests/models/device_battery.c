#include "models/device/battery.h"
#include "tests/models/device_support.h"

#define LOW_BATTERY_US                                                                             \
    (220 * SECOND_US) /* Eleven readings, 20 s apart: Meshtastic's Power.cpp.                      \
                       */

/* Draws 10 mA whatever its role, so that the sums are easy. */
static Board ten_ma_board(const char *name, double battery_mah)
{
    Board board = board_named(name);

    board.battery_mah = battery_mah;
    board.awake_ma = 10;
    board.sleep_ma = board.sleep_ma > 0 ? 10 : 0;
    return board;
}

static PowerSettings solar(double peak_ma, double start_percent)
{
    PowerSettings settings = powered_by(POWER_SOLAR);

    settings.solar_peak_ma = peak_ma;
    settings.start_percent = start_percent;
    return settings;
}

Test(device_battery, the_curve_is_the_firmwares)
{
    /* OCV_ARRAY in Meshtastic's power.h. */
    const uint32_t mv[] = { 4190, 4050, 3990, 3890, 3800, 3720, 3630, 3530, 3420, 3300, 3100 };

    for (size_t i = 0; i < G_N_ELEMENTS(mv); i++) {
        cr_expect_eq(battery_millivolts(100 - 10.0 * i), mv[i]);
        cr_expect_eq(battery_percent_at(mv[i]), 100 - 10.0 * i);
    }
    cr_expect_eq(battery_millivolts(5), 3200);
    cr_expect_eq(battery_percent_at(3760), 55);
    cr_expect_eq(battery_percent_at(3000), 0);
    cr_expect_eq(battery_percent_at(4300), 100);
}

Test(device_battery, shutdown_comes_eleven_readings_after_empty_and_is_final)
{
    g_autoptr(Device) device =
        settled_client(ten_ma_board("heltec-v3", 1000), powered_by(POWER_BATTERY));

    cr_expect_gt(device_check(device, 0).next_check_us, 3 * HOUR_US);
    const int64_t down_us = run_until(device, DEVICE_SHUT_DOWN, 0, 10 * DAY_US);
    expect_near(down_us, 100 * HOUR_US + LOW_BATTERY_US, 10);
    cr_expect_eq(device_check(device, down_us).next_check_us, NEVER_US);
}

Test(device_battery, a_radio_that_never_rests_does_not_make_the_check_late)
{
    g_autoptr(Device) device =
        settled_client(ten_ma_board("rak4631", 1352), powered_by(POWER_BATTERY));
    int64_t check_us = 0;
    DeviceCheck check = device_check(device, 0);

    for (int64_t now_us = 0; check.action == DEVICE_CARRY_ON; now_us += SECOND_US) {
        device_transmit(device, now_us, SECOND_US, 22);
        while (check.action == DEVICE_CARRY_ON && check.next_check_us < now_us + SECOND_US) {
            check_us = check.next_check_us;
            check = device_check(device, check_us);
        }
    }
    /* 10 - 6.8 + 132 = 135.2 mA. */
    expect_near(check_us, 10 * HOUR_US + LOW_BATTERY_US, 10);
}

Test(device_battery, usb_charges_it_and_needs_no_checks)
{
    PowerSettings settings = powered_by(POWER_USB);
    settings.start_percent = 0;
    g_autoptr(Device) device = settled_client(board_named("heltec-v3"), settings);

    cr_expect_eq(device_check(device, 0).next_check_us, NEVER_US);
    cr_expect_eq(device_battery(device, 3 * HOUR_US).percent, 50);
    cr_expect_eq(device_battery(device, 7 * DAY_US).percent, 100);
    cr_expect(device_battery(device, 7 * DAY_US).has_usb_power);
}

/* AnalogBatteryLevel::isVbusIn() in Power.cpp; the RAK4631's variant.h sets NRF_APM. */
Test(device_battery, a_board_without_a_pin_for_usb_sees_it_only_when_full)
{
    PowerSettings settings = powered_by(POWER_USB);
    settings.start_percent = 0;
    g_autoptr(Device) heltec = settled_client(board_named("heltec-v3"), settings);
    g_autoptr(Device) rak = settled_client(board_named("rak4631"), settings);

    cr_expect(device_battery(rak, HOUR_US).sees_usb_power);
    cr_expect_not(device_battery(heltec, HOUR_US).sees_usb_power);
    cr_expect(device_battery(heltec, DAY_US).sees_usb_power);
}

Test(device_battery, an_owner_charges_it_for_the_night)
{
    g_autoptr(Device) device = settled_client(board_named("rak4631"), powered_by(POWER_RECHARGED));
    int plugged_minutes = 0;

    for (int64_t now_us = 0; now_us < DAY_US; now_us += MINUTE_US) {
        plugged_minutes += device_battery(device, now_us).has_usb_power;
    }
    cr_expect_eq(plugged_minutes, 8 * 60);
    cr_expect(device_battery(device, DAY_US + 4 * HOUR_US).has_usb_power);
    cr_expect_not(device_battery(device, DAY_US + 12 * HOUR_US).has_usb_power);
}

Test(device_battery, an_owner_tops_up_a_battery_too_small_for_the_day)
{
    Board board = board_named("heltec-v3");
    board.battery_mah = 500;
    g_autoptr(Device) device = settled_client(board, powered_by(POWER_RECHARGED));
    int lowest_percent = 100;

    for (int64_t now_us = 0; now_us < 3 * DAY_US; now_us += MINUTE_US) {
        const int percent = device_battery(device, now_us).percent;
        lowest_percent = MIN(lowest_percent, percent);
    }
    cr_expect_eq(lowest_percent, 20);
}

Test(device_battery, it_starts_as_the_day_has_left_it)
{
    PowerSettings settings = powered_by(POWER_RECHARGED);
    settings.start_percent = NAN;
    int least = 100;
    int most = 0;

    for (uint32_t node = 1; node <= 200; node++) {
        g_autoptr(Device) device =
            device_new(&boards[0], &settings, false, random_stream(1, node, "habit"), 18 * HOUR_US);
        const int percent = device_battery(device, 0).percent;
        least = MIN(least, percent);
        most = MAX(most, percent);
    }
    /* Unplugged between 05:00 and 08:00, so 13 to 10 h at 101 mA are gone from 3000 mAh. */
    cr_expect_eq(least, 56);
    cr_expect_eq(most, 66);
}

Test(device_solar, a_day_yields_the_area_of_half_a_sine)
{
    const PowerSettings settings = solar(100, 20);
    Battery battery = battery_new(&settings, 3000, 0, random_stream(1, 1, "habit"), 0);

    battery_run(&battery, 0, 6 * HOUR_US, 10);
    expect_near(battery.charge_mah, 600 - 60, 1e-6);
    battery_run(&battery, 6 * HOUR_US, DAY_US, 10);
    expect_near(battery.charge_mah, 600 - 240 + 100 * 12 * 2 / G_PI, 1e-6);
}

Test(device_solar, a_full_battery_wastes_the_sun_and_lasts_the_night)
{
    g_autoptr(Device) device = settled_client(ten_ma_board("rak4631", 200), solar(1000, 100));

    cr_expect_eq(run_until(device, DEVICE_SHUT_DOWN, 0, 3 * DAY_US), NEVER_US);
    cr_expect_eq(device_battery(device, 3 * DAY_US + 17 * HOUR_US).percent, 100);
    /* 11 h of night take 110 of 200 mAh, and the last of dusk a little more. */
    cr_expect_eq(device_battery(device, 4 * DAY_US + 5 * HOUR_US).percent, 44);
}

/* Each of these has 30 mAh at midnight, and so is empty at 03:00. */
static int64_t restart_time_us(const char *board, bool is_router)
{
    g_autoptr(Device) device = (is_router ? settled_router : settled_client)(
        ten_ma_board(board, 100), solar(110 * G_PI / 12, 30));
    const int64_t down_us = run_until(device, DEVICE_SHUT_DOWN, 0, DAY_US);

    expect_near(down_us, 3 * HOUR_US + LOW_BATTERY_US, 10);
    return run_until(device, DEVICE_RESTART, down_us, 100 * DAY_US);
}

Test(device_solar, each_board_restarts_by_its_own_rule)
{
    const int64_t down_us = 3 * HOUR_US + LOW_BATTERY_US;

    /* 3760 mV is 55 %. The panel gives 110 (1 - cos a) mAh, so a is 60 degrees: 10:00. */
    expect_near(restart_time_us("rak4631", true), 10 * HOUR_US + 30 * SECOND_US, 30 * SECOND_US);
    expect_near(restart_time_us("heltec-v3", true), down_us + DAY_US, 10);
    expect_near(restart_time_us("heltec-v3", false), down_us + 24.855 * DAY_US, MINUTE_US);
    cr_expect_eq(restart_time_us("t114", true), NEVER_US);
}

Test(device_solar, a_device_that_was_switched_off_stays_off)
{
    g_autoptr(Device) device = settled_router(board_named("rak4631"), solar(100, 10));

    device_power_off(device, HOUR_US);
    cr_expect_eq(run_until(device, DEVICE_RESTART, HOUR_US, 100 * DAY_US), NEVER_US);
}
