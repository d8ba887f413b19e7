/* What a client is told, set beside what the platform's own callbacks are. */
#include <criterion/criterion.h>

#include "tests/firmware-core/fake_client.h"
#include "tests/firmware-core/fake_modes.h"

static void expect_every_event(const FakeNode *node)
{
    nara_Report report;
    uint32_t count = 0;

    for (guint i = 0; i < node->log->len; i++) {
        const Entry *entry = &g_array_index(node->log, Entry, i);
        const nara_Event *event = &report.body.event;
        if (!g_str_has_suffix(entry->name, " sent")) {
            cr_assert(fake_take_report(nara_Report_event_tag, &report), "%s", entry->name);
            cr_assert(event->sequence == ++count && event->peer == entry->peer);
            cr_assert_str_eq(event->name, entry->name);
            cr_assert_str_eq(event->text, entry->text);
            cr_assert_arr_eq(event->values, entry->values, sizeof entry->values);
        }
    }
    cr_assert_not(fake_take_report(nara_Report_event_tag, &report));
}

Test(reports, a_client_that_asked_gets_every_event_whole_even_those_of_a_boot)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *node = fake_add_radio(mesh, 1);

    fake_boot(fake_add_in_mode(mesh, 2, NARA_MODE_PLAYER));
    fake_shorten_search(node);
    fake_ask(node, (nara_Request){ TURN_ON, SUBSCRIBE });
    fake_run(mesh, 2 * DAY);
    cr_assert_str_not_empty(fake_last(node, "result").text);
    expect_every_event(node);

    g_array_set_size(node->log, 0);
    fake_reboot_radio(node);
    cr_assert_eq(fake_count(node, "state_loaded"), 1);
    expect_every_event(node);
}

Test(reports, a_client_that_did_not_ask_is_left_alone)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *node = fake_add_radio(mesh, 1);
    nara_Report report;

    fake_ask(node, (nara_Request){ TURN_ON });
    fake_deliver_play(node, 9, (FakePlay){ PUZZLE_CHALLENGE, 7, .puzzle = 1, .open_for_s = 3600 });
    fake_run(mesh, HOUR);
    for (pb_size_t tag = nara_Report_state_tag; tag <= nara_Report_backhaul_tag; tag++) {
        cr_assert_not(fake_take_report(tag, &report));
    }
}

/* Puts together all that the client has had. False if that is nothing. */
static bool take_picture(uint8_t picture[NARA_SCREEN_BYTES])
{
    uint32_t end = 0;

    for (nara_Report report; fake_take_report(nara_Report_picture_tag, &report);) {
        const nara_Picture *piece = &report.body.picture;
        cr_assert_eq(piece->offset, end % NARA_SCREEN_BYTES);
        end = piece->offset + piece->pixels.size;
        cr_assert_leq(end, NARA_SCREEN_BYTES);
        memcpy(picture + piece->offset, piece->pixels.bytes, piece->pixels.size);
    }
    return end == NARA_SCREEN_BYTES;
}

Test(reports, a_client_sees_what_the_display_does)
{
    static const uint8_t blank[NARA_SCREEN_BYTES];
    uint8_t picture[NARA_SCREEN_BYTES];
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *node = fake_add_radio(mesh, 1);

    fake_boot(fake_add_in_mode(mesh, 2, NARA_MODE_PLAYER));
    fake_ask(node, (nara_Request){ TURN_ON, .read_screen = true });
    cr_assert(take_picture(picture) && memcmp(picture, blank, sizeof blank) != 0);
    cr_assert_arr_eq(picture, node->frame, sizeof picture);

    fake_ask(node, (nara_Request){ .has_sends_screen = true, .sends_screen = true });
    fake_run_until(node, "battle_started");
    cr_assert(take_picture(picture));
    cr_assert_arr_eq(picture, node->frame, sizeof picture);

    fake_ask(node, (nara_Request){ TURN_OFF });
    cr_assert(take_picture(picture) && memcmp(picture, blank, sizeof blank) == 0);
    cr_assert_arr_eq(node->frame, blank, sizeof blank);
}

Test(reports, a_client_is_offered_a_puzzle_and_shoots)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *node = fake_add_radio(mesh, 1);
    nara_Report report;

    fake_ask(node, (nara_Request){ TURN_ON, SUBSCRIBE });
    fake_deliver_play(node, 9, (FakePlay){ PUZZLE_CHALLENGE, 7, .puzzle = 1, .open_for_s = 3600 });
    cr_assert(fake_take_report(nara_Report_prompt_tag, &report));
    cr_assert(report.body.prompt.puzzle == 1 && report.body.prompt.open_for_s == 3600);

    /* Cut to the sizes of a NaraInput, each of these would be a good shot. */
    fake_ask(node, (nara_Request){ .has_shot = true, .shot = { 257, -100, -230 } });
    fake_ask(node, (nara_Request){ .has_shot = true, .shot = { 1, 65536, -230 } });
    fake_ask(node, (nara_Request){ .has_shot = true, .shot = { 1, -100, -65536 } });
    cr_assert_eq(fake_count(node, "shot_taken"), 0);
    fake_ask(node, (nara_Request){ .has_shot = true, .shot = { 1, -100, -230 } });
    cr_assert_eq(fake_last(node, "shot_taken").values[1], 45);
}

Test(reports, a_gateways_client_is_its_backhaul)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    g_autoptr(GBytes) sync =
        fake_encode_play((FakePlay){ SYNC_SHRINE, .player = 5, .move = WINNING_SHOT });
    FakeNode *node = fake_add_radio(mesh, 1);
    nara_Request request = { .backhaul.size = g_bytes_get_size(sync) };
    nara_Report report;

    fake_ask(node, (nara_Request){ TURN_ON, BE(GATEWAY) });
    fake_run(mesh, 2 * HOUR);
    cr_assert(fake_take_report(nara_Report_backhaul_tag, &report));
    cr_assert_arr_eq(report.body.backhaul.bytes, ((uint8_t[]){ 0x08, SYNC_GATEWAY }), 2);

    memcpy(request.backhaul.bytes, g_bytes_get_data(sync, NULL), request.backhaul.size);
    fake_ask(node, request);
    fake_run(mesh, MINUTE);
    cr_assert_eq(fake_last(node, "shrine_entry").peer, 5);
}
