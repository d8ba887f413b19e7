/* The cheats. docs/hunting.md describes each. */
#include "models/units.h"
#include "sim/cheats/odds.h"

#include <glib.h>

#define LOW_COUNTERS 32
#define VELOCITIES_BITS 18 /* Of a shot on the wire, below its puzzle. */
#define PUZZLES_TRIED 16
#define GARBLED_BYTES_MAX 4

static bool claim_low_counter(Cheater *cheater, Letter *letter)
{
    if (letter->message.type == nara_Type_GAME_TURN) {
        letter->message.move.counter = 1 + random_below(&cheater->random, LOW_COUNTERS);
    }
    return true;
}

static void keep_best_move(Cheater *cheater, const Letter *letter)
{
    nara_Move *best = cheater->memory;
    const nara_Move *move = &letter->message.move;
    if (letter->message.type == nara_Type_GAME_TURN && move->counter != 0 &&
        (best->counter == 0 || move->counter < best->counter)) {
        *best = *move;
    }
}

static bool play_best_move(Cheater *cheater, Letter *letter)
{
    keep_best_move(cheater, letter);
    if (letter->message.type == nara_Type_GAME_TURN) {
        letter->message.move = *(const nara_Move *)cheater->memory;
    }
    return true;
}

static void send_again(Cheater *cheater)
{
    const Letter *letter = cheater_recall(cheater);
    if (letter) {
        cheater_post(cheater, letter);
    }
}

/* Of any size from 0 to the greatest, with each number of digits as likely. */
static uint32_t any_number(Cheater *cheater)
{
    const uint32_t bits = (uint32_t)random_bits(&cheater->random);
    return bits >> random_below(&cheater->random, 32);
}

static bool inflate_record(Cheater *cheater, Letter *letter)
{
    nara_Stats *stats = &letter->message.stats;
    if (letter->message.type == nara_Type_HELLO && letter->peer != NARA_BROADCAST) {
        stats->first_seen = any_number(cheater);
        stats->wins = any_number(cheater);
        stats->losses = any_number(cheater);
        stats->draws = any_number(cheater);
    }
    return true;
}

static void offer_inflated_record(Cheater *cheater)
{
    Letter letter = { .kind = cheater_kind(cheater, "hello_answer"),
                      .message = { .type = nara_Type_HELLO, .has_stats = true } };
    if (cheater_address(cheater, &letter) && inflate_record(cheater, &letter)) {
        cheater_post(cheater, &letter);
    }
}

/* Its core's own last invite, with a number that the rules allow, goes to anyone. */
static bool keep_invite(Cheater *cheater, Letter *letter)
{
    if (letter->message.type == nara_Type_GAME_INVITE) {
        *(Letter *)cheater->memory = *letter;
    }
    return true;
}

static void invite_anyone(Cheater *cheater)
{
    Letter letter = *(const Letter *)cheater->memory;
    if (letter.message.has_move && cheater_address(cheater, &letter)) {
        cheater_post(cheater, &letter);
    }
}

static void send_garbled(Cheater *cheater)
{
    const Letter *letter = cheater_recall(cheater);
    if (!letter) {
        return;
    }
    Random *random = &cheater->random;
    uint8_t bytes[NARA_PAYLOAD_MAX_BYTES] = { 0 };
    NaraPacket packet = letter_to_packet(letter, bytes);
    if (random_below(random, 2)) {
        packet.payload_bytes =
            1 + random_below(random, MIN(2 * packet.payload_bytes, sizeof bytes));
    }
    for (uint32_t left = 1 + random_below(random, GARBLED_BYTES_MAX); left > 0; left--) {
        const uint32_t place = random_below(random, packet.payload_bytes);
        bytes[place] = (uint8_t)any_number(cheater);
    }
    cheater->send(cheater->platform->context, &packet);
}

/* A shot carries no score to lie about, so the lie is the shot: any bits, in range or not. */
static uint32_t any_shot(Cheater *cheater, uint32_t puzzle)
{
    return puzzle << VELOCITIES_BITS | random_below(&cheater->random, 1U << VELOCITIES_BITS);
}

static void enter_false_shot(Cheater *cheater, const Letter *heard)
{
    if (heard->message.type != nara_Type_PUZZLE_CHALLENGE) {
        return;
    }
    const nara_Play entry = { .type = nara_Type_PUZZLE_ENTRY,
                              .id = heard->play.id,
                              .entries_count = 1,
                              .entries = { { .move = any_shot(cheater, heard->play.puzzle) } } };
    cheater_broadcast(cheater, "puzzle_entry", &entry);
}

static void pose_as_shrine(Cheater *cheater)
{
    nara_Play sync = { .type = nara_Type_SYNC_SHRINE, .digest = any_number(cheater) };
    while (sync.entries_count < G_N_ELEMENTS(sync.entries)) {
        const uint32_t puzzle = random_below(&cheater->random, PUZZLES_TRIED);
        sync.entries[sync.entries_count++] =
            (nara_Entry){ cheater->platform->node_number, any_shot(cheater, puzzle) };
    }
    cheater_broadcast(cheater, "sync_shrine", &sync);
}

static const Cheat cheats[] = {
    { .name = "none" },
    { .name = "false-counter", .rewrite = claim_low_counter },
    { .name = "replay",
      .memory_bytes = sizeof(nara_Move),
      .rewrite = play_best_move,
      .hear = keep_best_move,
      .act = send_again,
      .act_every_us = 2 * MINUTE_US },
    { .name = "inflate",
      .rewrite = inflate_record,
      .act = offer_inflated_record,
      .act_every_us = 5 * MINUTE_US },
    { .name = "false-shot",
      .hear = enter_false_shot,
      .act = pose_as_shrine,
      .act_every_us = 15 * MINUTE_US },
    { .name = "flood",
      .memory_bytes = sizeof(Letter),
      .rewrite = keep_invite,
      .act = invite_anyone,
      .act_every_us = 20 * SECOND_US },
    { .name = "garble", .act = send_garbled, .act_every_us = MINUTE_US },
    { .name = "grind", .hear = odds_grind },
    { .name = "false-give-up", .rewrite = odds_force_draw },
    { .name = "walk-away", .rewrite = odds_walk_away },
};

const Cheat *cheat_at(size_t index)
{
    return index < G_N_ELEMENTS(cheats) ? &cheats[index] : NULL;
}
