/* Against HarukiToreda/Meshtastic-Experiments, Battery-Runtime-Tests.md. The traffic of those runs
 * was not recorded; docs/devices.md says what we assume instead. --verbose prints the table. */
#include "tests/models/device_support.h"

#define PACKETS_PER_NODE_HOUR (4 + 2 + 1.0 / 3) /* Position, telemetry and NodeInfo. */
#define AIRTIME_US 681984                       /* 56 bytes on LONG_FAST. */

typedef struct {
    const char *board;
    double battery_mah;
    double measured_h;
    double nodes;
    bool gps;
    bool power_saving;
    bool is_v3_1;       /* The older Heltec V3, with its own measured currents. */
    bool is_known_miss; /* Listed as such in the docs. */
} Run;

static const Run runs[] = {
    { "heltec-v3", 1100, 10, 25, .is_v3_1 = true },
    { "heltec-v3", 2000, 21, 25, .is_v3_1 = true },
    { "heltec-v3", 3000, 30, 25, .is_v3_1 = true },
    { "wireless-paper", 1100, 9, .nodes = 25 },
    { "wireless-paper", 2000, 20, .nodes = 25 },
    { "wireless-paper", 3000, 30, .nodes = 25 },
    { "rak4631", 1100, 154, .nodes = 25 },
    { "rak4631", 2000, 307, 25, .is_known_miss = true },
    { "rak4631", 3000, 442, .nodes = 25 },
    { "t114", 1100, 104, .nodes = 25 },
    { "t114", 2000, 220, .nodes = 25 },
    { "t114", 3000, 320, .nodes = 25 },
    { "t114", 1100, 62, 25, .gps = true },
    { "t114", 2000, 119, 25, .gps = true },
    { "t114", 3000, 215, 25, .gps = true },
    { "t1000-e", 700, 64, .nodes = 25 },
    { "t1000-e", 700, 51, 25, .gps = true },
    { "heltec-v3", 1100, 19, 25, .power_saving = true, .is_v3_1 = true, .is_known_miss = true },
    { "heltec-v3", 2000, 44, 25, .power_saving = true, .is_v3_1 = true },
    { "heltec-v3", 3000, 80, 25, .power_saving = true, .is_v3_1 = true },
    { "heltec-v3", 1100, 61, 4.5, .power_saving = true },
    { "heltec-v3", 2000, 110, 4.5, .power_saving = true },
    { "heltec-v3", 3000, 156, 4.5, .power_saving = true, .is_known_miss = true },
    { "wireless-paper", 1100, 51, 4, .power_saving = true },
    { "wireless-paper", 3000, 173, 4, .power_saving = true },
};

static Device *device_for(const Run *run)
{
    Board board = board_named(run->board);
    PowerSettings settings = powered_by(POWER_BATTERY);

    board.battery_mah = run->battery_mah;
    if (run->is_v3_1) {
        board.awake_ma = 103.6;
        board.sleep_ma = 11.4;
    }
    settings.gps = run->gps;
    settings.power_saving = run->power_saving;
    settings.screen_timeout_us = MINUTE_US;
    settings.wake_for_us = 10 * SECOND_US;
    settings.sleep_for_us = 30 * MINUTE_US;
    return settled_client(board, settings);
}

static double run_time_h(const Run *run)
{
    g_autoptr(Device) device = device_for(run);
    Random random = random_stream(1, 1, "traffic");
    const int64_t mean_gap_us = (int64_t)(HOUR_US / (run->nodes * PACKETS_PER_NODE_HOUR));
    int64_t now_us = 0;

    while (device_check(device, now_us).action == DEVICE_CARRY_ON) {
        device_frame_received(device, now_us);
        device_packet_delivered(device, now_us);
        if (random_below(&random, 2)) {
            device_transmit(device, now_us, AIRTIME_US, 22);
        }
        now_us += random_gap_us(&random, mean_gap_us);
    }
    return (double)now_us / HOUR_US;
}

Test(device_run_time, is_within_a_quarter_of_the_measured_except_where_the_docs_say)
{
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        const Run *run = &runs[i];
        const double model_h = run_time_h(run);
        const double error = model_h / run->measured_h - 1;

        cr_log_info("%s, %.0f mAh%s%s: measured %.0f h, model %.1f h, %+.0f %%", run->board,
                    run->battery_mah, run->gps ? ", GPS" : "",
                    run->power_saving ? ", power saving" : "", run->measured_h, model_h,
                    100 * error);
        cr_expect_eq(fabs(error) > 0.25, run->is_known_miss, "row %zu is off by %.0f %%", i,
                     100 * error);
    }
}
