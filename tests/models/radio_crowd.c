/* The air's shortcuts only come into play in a crowd, so here one is held against plain sums. */
#include "models/radio/air.h"
#include "models/random.h"
#include "models/units.h"

#include <criterion/criterion.h>

enum { STATIONS = 600, FRAMES = 500, SYMBOL_US = 8192, PREAMBLE_SYMBOLS = 16, LOCK_SYMBOLS = 5 };
#define CAPTURE_DB 6

typedef struct {
    int64_t start_us;
    int64_t end_us;
    bool is_on_air;
} Sent;

/* Station i sends frame i, and the rest only listen. */
static Sent sent[FRAMES];

/* The greatest sum of other signals, from the symbols that a receiver locks on until the end. */
static double worst_interference_mw(const Links *links, uint32_t frame, uint32_t begun,
                                    uint32_t receiver)
{
    const int64_t needed_us = sent[frame].start_us + (PREAMBLE_SYMBOLS - LOCK_SYMBOLS) * SYMBOL_US;
    double worst_mw = 0;
    for (uint32_t rising = frame; rising < begun; rising++) {
        const int64_t moment_us = MAX(sent[rising].start_us, needed_us);
        double sum_mw = 0;
        for (uint32_t i = 0; i < begun; i++) {
            if (i != frame && sent[i].start_us <= moment_us && moment_us < sent[i].end_us) {
                sum_mw += links_signal_mw(links, i, receiver);
            }
        }
        worst_mw = MAX(worst_mw, sum_mw);
    }
    return worst_mw;
}

static void end_and_check(Air *air, const Links *links, uint32_t frame, uint32_t begun,
                          uint32_t outcomes[2])
{
    uint32_t count;
    const Arrival *arrivals = air_end(air, frame, &count);
    sent[frame].is_on_air = false;
    for (const Arrival *arrival = arrivals; arrival < arrivals + count; arrival++) {
        if (arrival->receiver >= FRAMES) {
            const double margin_db =
                10 * log10(arrival->signal_mw /
                           worst_interference_mw(links, frame, begun, arrival->receiver));
            cr_assert_eq(arrival->loss, margin_db < CAPTURE_DB ? LOSS_COLLISION : LOSS_NONE,
                         "frame %u at %u, with %.3f dB", frame, arrival->receiver, margin_db);
            outcomes[arrival->loss == LOSS_NONE]++;
        }
    }
}

Test(crowd, a_frame_is_lost_exactly_when_the_sum_of_all_others_comes_too_close)
{
    static Station stations[STATIONS];
    Random random = random_stream(3, 0, "test");
    for (uint32_t i = 0; i < STATIONS; i++) {
        stations[i] = (Station){ .number = i + 1,
                                 .x_m = 30e3 * random_unit(&random),
                                 .y_m = 12e3 * random_unit(&random),
                                 .power_dbm = 22,
                                 .frequency_hz = 869.525e6,
                                 .lora = { .spreading_factor = 11,
                                           .bandwidth_hz = 250000,
                                           .coding_rate = 5,
                                           .preamble_symbols = PREAMBLE_SYMBOLS },
                                 .noise_floor_dbm = -114,
                                 .sensitivity_dbm = -131.5 };
    }
    const Propagation town = { .model = PROPAGATION_LOG_DISTANCE,
                               .exponent = 3.5,
                               .loss_at_1km_db = 150,
                               .shadowing_db = 6,
                               .cutoff_db = 20 };
    const Reception reception = { .capture_db = CAPTURE_DB, .lock_symbols = LOCK_SYMBOLS };
    g_autoptr(Links) links = links_new(&(LinksPlan){ stations, STATIONS, &town, .seed = 1 });
    g_autoptr(Air) air = air_new(stations, links, &town, &reception);
    for (uint32_t i = 0; i < STATIONS; i++) {
        air_switch(air, i, true, 0);
    }

    uint32_t outcomes[2] = { 0 };
    int64_t now_us = 0;
    for (uint32_t next = 0; next < FRAMES; next++) {
        /* Ever denser, until about a hundred are on the air. */
        now_us += 1 + random_below(&random, (FRAMES + 20 - next) * 300);
        for (uint32_t i = 0; i < next; i++) {
            if (sent[i].is_on_air && sent[i].end_us <= now_us) {
                end_and_check(air, links, i, next, outcomes);
            }
        }
        const uint32_t bytes = 20 + random_below(&random, 230);
        sent[next] =
            (Sent){ now_us, air_begin(air, next, now_us, bytes, random_bits(&random)), true };
    }
    for (uint32_t i = 0; i < FRAMES; i++) {
        if (sent[i].is_on_air) {
            end_and_check(air, links, i, FRAMES, outcomes);
        }
    }
    cr_assert(outcomes[false] > 100 && outcomes[true] > 100, "%u lost and %u decoded test little",
              outcomes[false], outcomes[true]);
}
