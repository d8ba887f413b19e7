/* The tape on this processor. tests/replay/test runs it on a Cortex-M4. */
#include <criterion/criterion.h>
#include <setjmp.h>

#include "firmware-core/ports/tape/tape.h"
#include "tests/firmware-core/fake_modes.h"

#define HOST 900

static struct {
    GByteArray *bytes;
    guint position;
    Tape tape;
    NaraCore taped_core;
    TapeDifference difference;
    jmp_buf on_difference;
    uint32_t results; /* Events of that name, in a replay. */
} deck;

static void open_deck(void)
{
    deck.bytes = g_byte_array_new();
    deck.tape.state = g_malloc(nara_core.state_bytes);
}

static void close_deck(void)
{
    g_byte_array_unref(deck.bytes);
    g_free(deck.tape.state);
}

TestSuite(tape, .init = open_deck, .fini = close_deck);

static uint8_t keep(G_GNUC_UNUSED void *context, uint8_t byte)
{
    g_byte_array_append(deck.bytes, &byte, 1);
    return byte;
}

static uint8_t play_back(G_GNUC_UNUSED void *context, G_GNUC_UNUSED uint8_t byte)
{
    g_assert(deck.position < deck.bytes->len);
    return deck.bytes->data[deck.position++];
}

static void differ(G_GNUC_UNUSED void *context, const TapeDifference *difference)
{
    deck.difference = *difference;
    longjmp(deck.on_difference, 1);
}

static void begin(const NaraCore *core, uint8_t (*exchange)(void *, uint8_t))
{
    deck.tape =
        (Tape){ .core = core, .state = deck.tape.state, .exchange = exchange, .differ = differ };
    tape_begin(&deck.tape);
}

static void count_result(G_GNUC_UNUSED void *context, const NaraEvent *event)
{
    deck.results += g_str_equal(nara_core.events[event->kind].name, "result");
}

static void drop(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const uint8_t *bytes,
                 G_GNUC_UNUSED size_t count)
{
}

/* Two days with a friend and a reboot, a shot, a request and a message from the backhaul. */
static FakeNode *live(FakeMesh *mesh, NaraMode mode, bool is_taped)
{
    g_autoptr(GBytes) sync =
        fake_encode_play((FakePlay){ SYNC_SHRINE, .player = 5, .move = WINNING_SHOT });
    FakeNode *node = fake_add(mesh, 2);
    FakeNode *friend = fake_add(mesh, 1);

    fake_shorten_search(node);
    fake_shorten_search(friend);
    node->mode = mode;
    node->platform.backhaul_send = drop;
    node->platform.report = drop;
    if (is_taped) {
        begin(&nara_core, keep);
        deck.taped_core = tape_core(&deck.tape);
        node->core = &deck.taped_core;
        node->borrowed_state = &deck.tape;
    }
    fake_boot_settled(node);
    fake_boot_settled(friend);
    fake_run(mesh, DAY);
    fake_boot(node);
    fake_deliver_play(node, HOST,
                      (FakePlay){ PUZZLE_CHALLENGE, 7, .puzzle = 1, .open_for_s = 3600 });
    fake_input(node, (NaraInput){ -100, -230, 1 });
    fake_control(node, (const uint8_t *)"\x28\x01", 2); /* Send events. */
    fake_deliver_backhaul(node, sync);
    fake_run(mesh, DAY);
    if (is_taped) {
        tape_end(&deck.tape);
    }
    return node;
}

/* On a device that can only hash. False at the first difference. */
static bool replays(const NaraCore *core, const FakeNode *node)
{
    const NaraPlatform device = { .context = node->platform.context,
                                  .search = node->platform.search,
                                  .sha256 = node->platform.sha256,
                                  .event = count_result };

    deck.position = 0;
    deck.results = 0;
    memset(deck.tape.state, 0xA5, core->state_bytes);
    if (setjmp(deck.on_difference)) {
        return false;
    }
    begin(core, play_back);
    while (tape_replay_call(&deck.tape, &device)) {
    }
    return true;
}

Test(tape, a_recording_changes_nothing_and_replays_to_its_last_byte)
{
    for (NaraMode mode = NARA_MODE_PLAYER; mode <= NARA_MODE_GATEWAY; mode++) {
        g_autoptr(FakeMesh) plain_mesh = fake_mesh_new(1);
        g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
        g_byte_array_set_size(deck.bytes, 0);
        const FakeNode *plain = live(plain_mesh, mode, false);
        const FakeNode *taped = live(mesh, mode, true);

        cr_assert_eq(taped->log->len, plain->log->len);
        for (guint i = 0; i < plain->log->len; i++) {
            const Entry *a = &g_array_index(plain->log, Entry, i);
            const Entry *b = &g_array_index(taped->log, Entry, i);
            cr_assert(a->at_ms == b->at_ms && a->name == b->name && a->peer == b->peer &&
                          memcmp(a->values, b->values, sizeof a->values) == 0 &&
                          memcmp(a->payload, b->payload, sizeof a->payload) == 0,
                      "entry %u", i);
        }
        cr_assert_arr_eq(taped->frame, plain->frame, NARA_SCREEN_BYTES);
        cr_assert_eq(taped->buzzer_ms, plain->buzzer_ms);
        cr_assert_eq(fake_count(plain, "result") > 0, mode == NARA_MODE_PLAYER);

        cr_assert(replays(&nara_core, taped), "%s differs", deck.difference.what);
        cr_assert_eq(deck.position, deck.bytes->len);
        cr_assert_eq(deck.results, fake_count(plain, "result"));
    }
}

static uint32_t tick_late(void *state, uint32_t now_ms)
{
    return nara_core.tick(state, now_ms) + 1;
}

Test(tape, a_replay_names_the_first_thing_that_differs)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    const FakeNode *node = live(mesh, NARA_MODE_PLAYER, true);
    NaraCore other = nara_core;

    other.tick = tick_late;
    cr_assert_not(replays(&other, node));
    cr_assert_str_eq(deck.difference.what, "wait_ms");
    cr_assert_eq(deck.difference.found, deck.difference.recorded + 1);
    cr_assert_str_eq(tape_step_name(deck.tape.call), "tick");

    other = nara_core;
    other.setting_count--;
    cr_assert_not(replays(&other, node));
    cr_assert_str_eq(deck.difference.what, "core->setting_count");

    const Entry turn = fake_last(node, "turn sent");
    uint8_t *payload = memmem(deck.bytes->data, deck.bytes->len, turn.payload, turn.payload_bytes);
    payload[6] ^= 1;
    cr_assert_not(replays(&nara_core, node));
    cr_assert_str_eq(deck.difference.what, "the payload");
    cr_assert_eq(deck.difference.index, 6);
    payload[6] ^= 1;

    deck.bytes->data[deck.bytes->len - 1] = TAPE_STEP_COUNT;
    cr_assert_not(replays(&nara_core, node));
    cr_assert_str_eq(deck.difference.what, "the call");
}
