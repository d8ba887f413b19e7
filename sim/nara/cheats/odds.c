#include "sim/nara/cheats/odds.h"

#include <glib.h>

/* About half of all numbers win, so only odd settings come near this. */
#define GRINDS_MAX 32
#define DIALECT_PROTOTYPE 1

static uint32_t setting(const Cheater *cheater, const char *name)
{
    return node_group_setting(cheater->group, name);
}

/* The counter that `node` finds by `last`, or 0. `numbers` is the text before its own number. */
static uint32_t solve(const Cheater *cheater, const char *numbers, uint32_t node, uint32_t last)
{
    const bool is_prototype = setting(cheater, "dialect") == DIALECT_PROTOTYPE;
    g_autofree char *text = g_strdup_printf("%s/%x%s", numbers, node, is_prototype ? "" : "/");
    const NaraSearch search = { .text = text,
                                .text_bytes = strlen(text),
                                .first_counter = 1,
                                .last_counter = last,
                                .zero_bits = setting(cheater, "zero_bits") };
    return cheater->platform->search(cheater->platform->context, &search);
}

static bool accept_wins(const Cheater *cheater, const DecodedPacket *invite, uint32_t number)
{
    const uint32_t self = cheater->platform->node_number;
    const char *offered = invite->message.move.text;
    g_autofree char *numbers =
        setting(cheater, "dialect") == DIALECT_PROTOTYPE && self < invite->peer
            ? g_strdup_printf("%u/%s", number, offered)
            : g_strdup_printf("%s/%u", offered, number);
    const uint32_t own = solve(cheater, numbers, self, setting(cheater, "max_tries"));
    return own != 0 && solve(cheater, numbers, invite->peer, own) == 0;
}

void odds_grind(Cheater *cheater, const DecodedPacket *heard)
{
    if (heard->message.type != nara_Type_GAME_INVITE || setting(cheater, "zero_bits") == 0) {
        return;
    }
    const uint32_t lowest = setting(cheater, "number_min");
    const uint64_t count = MAX(setting(cheater, "number_max"), lowest) - lowest + 1;
    for (int grind = 0; grind < GRINDS_MAX; grind++) {
        const uint32_t word = (uint32_t)random_bits(&cheater->random);
        /* The number that the core makes of that word. */
        if (accept_wins(cheater, heard, lowest + (uint32_t)(word * count >> 32))) {
            cheater->rigged_word = word;
            return;
        }
    }
}

/* The opponent's true counter in the battle of this turn, or 0 if it has none by `last`. */
static uint32_t foresee(const Cheater *cheater, const DecodedPacket *turn, uint32_t last)
{
    g_auto(GStrv) parts = g_strsplit(turn->message.move.text, "/", 3);
    if (g_strv_length(parts) < 3 || setting(cheater, "zero_bits") == 0) {
        return 0; /* A core with other rules. */
    }
    g_autofree char *numbers = g_strdup_printf("%s/%s", parts[0], parts[1]);
    return solve(cheater, numbers, turn->peer, last);
}

bool odds_force_draw(Cheater *cheater, DecodedPacket *decoded)
{
    nara_Move *move = &decoded->message.move;
    if (decoded->message.type == nara_Type_GAME_TURN && move->counter != 0 &&
        foresee(cheater, decoded, setting(cheater, "max_tries")) == 0) {
        move->counter = 0;
    }
    return true;
}

bool odds_walk_away(Cheater *cheater, DecodedPacket *decoded)
{
    const uint32_t own = decoded->message.move.counter;
    return decoded->message.type != nara_Type_GAME_TURN ||
           foresee(cheater, decoded, own ? own - 1 : setting(cheater, "max_tries")) == 0;
}
