#include "sim/nara/controls.h"

#include "inputs/load/load.h"
#include "sim/nara/game.h"
#include "sim/run.h"

#include <criterion/criterion.h>

#define REPORT(text) (const uint8_t *)(text), sizeof(text) - 1

static Scenario *load(const char *yaml)
{
    g_autoptr(GError) error = NULL;
    Scenario *scenario = scenario_load(&(ScenarioSource){ .path = "s.yaml", .text = yaml }, &error);
    cr_assert(scenario, "%s", error->message);
    return scenario;
}

typedef struct {
    unsigned results[2];
    GameEventRecord event;
    unsigned pictures;
    uint8_t last_pixels;
} Seen;

static void look(void *context, const Record *records, size_t count)
{
    Seen *seen = context;
    for (const Record *record = records; record < records + count; record++) {
        if (record->type == RECORD_GAME_EVENT) {
            seen->event = record->game_event;
            seen->results[record->node] +=
                g_str_equal(nara_core.events[seen->event.kind].name, "result");
        } else if (record->type == RECORD_SCREEN) {
            seen->pictures++;
            seen->last_pixels = record->screen.pixels[NARA_SCREEN_BYTES - 1];
        }
    }
}

static const char pair[] = "duration: 2d\nnara: { governor: off }\nnodes:\n"
                           "  - { name: a, at: [0, 0] }\n"
                           "  - { name: b, at: [100, 0], role: ROUTER, game: player }\n";

Test(controls, a_router_that_plays_hears_its_own_game_through_its_filter)
{
    g_autoptr(Scenario) scenario = load(pair);
    Seen seen = { 0 };
    uint64_t digest;
    cr_assert(
        run_scenario(scenario, &(RunOptions){ .sink = look, .context = &seen }, &digest, NULL));
    cr_assert(seen.results[0] > 0 && seen.results[1] == seen.results[0]);
}

Test(controls, a_core_of_the_oldest_interface_is_never_asked_for_controls)
{
    NaraCore old = nara_core;
    cr_assert(core_has_controls(&old));
    old.interface_version = 3; /* Where `control` is, its table has already ended. */
    cr_assert_not(core_has_controls(&old));
}

Test(controls, a_shot_and_a_backhaul_message_are_encoded_as_the_proto_says)
{
    g_autoptr(GBytes) message = g_bytes_new_static("\x08\x19", 2);
    g_autoptr(GBytes) shot = controls_shot_request(&(NaraInput){ -1, 2, 3 });
    g_autoptr(GBytes) backhaul = controls_backhaul_request(message);
    cr_assert(g_bytes_get_size(shot) == 8 && g_bytes_get_size(backhaul) == 4);
    cr_assert_arr_eq(g_bytes_get_data(shot, NULL), "\x4a\x06\x08\x03\x10\x01\x18\x04", 8);
    cr_assert_arr_eq(g_bytes_get_data(backhaul, NULL), "\x52\x02\x08\x19", 4);
}

static void expect_failure(ReportReader *reader, const uint8_t *bytes, size_t count,
                           const char *part)
{
    g_autoptr(GError) error = NULL;
    cr_assert_not(controls_read_report(reader, bytes, count, &(nara_Report){ 0 }, &error));
    cr_assert(strstr(error->message, part), "%s", error->message);
}

/* The reports are encoded here, apart from nanopb. */
Test(controls, reports_become_records_or_say_what_is_wrong)
{
    g_autoptr(Scenario) scenario = load(pair);
    Seen seen = { 0 };
    g_autoptr(World) world = world_new(scenario, look, &seen, NULL);
    ReportReader reader = { .node = &world->nodes[0] };
    nara_Report report;

    uint8_t result[] =
        "\x1a\x1a\x08\x01\x12\x06result\x1dPEER\x22\x05\x01\x02\x03\x04\x05\x2a\x02hi";
    const uint32_t peer = GUINT32_TO_LE(scenario->nodes[1].number);
    memcpy(memchr(result, 'P', sizeof result), &peer, sizeof peer);
    cr_assert(controls_read_report(&reader, REPORT(result), &report, NULL));
    cr_assert(controls_read_report(&reader, REPORT("\x22\x03\x12\x01\x55"), &report, NULL));
    cr_assert_eq(seen.pictures, 0);
    cr_assert(
        controls_read_report(&reader, REPORT("\x22\x06\x08\xff\x07\x12\x01\x77"), &report, NULL));
    recorder_flush(&world->recorder);
    cr_assert(seen.results[0] == 1 && seen.event.peer == 1);
    cr_assert_arr_eq(seen.event.values, ((uint32_t[]){ 1, 2, 3, 4, 5 }), sizeof seen.event.values);
    cr_assert_str_eq(seen.event.text, "hi");
    cr_assert(seen.pictures == 1 && seen.last_pixels == 0x77);

    expect_failure(&reader, REPORT("\x1a\x02\x08\x03"), "event 3 came after event 1");
    expect_failure(&reader, REPORT("\x1a\x07\x08\x02\x12\x03yip"), "a new event, yip");
    expect_failure(&reader, REPORT("\x22\x06\x08\x80\x08\x12\x01\x77"), "larger than the screen");
    expect_failure(&reader, REPORT("\x0a\x0c\x10\x05\x1a\x08governor"), "refuses nara.governor");
    expect_failure(&reader, REPORT("\x0a\x05\x10\x04\x1a\x01x"), "that value of nara.x");
    expect_failure(&reader, REPORT("\x0a\x05\x10\x03\x1a\x01x"), "no setting called x");
    expect_failure(&reader, REPORT("\x0a\x02\x10\x01"), "does not understand");
    expect_failure(&reader, REPORT("\x0a\x09"), "cannot be read");
}
