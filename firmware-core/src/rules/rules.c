#include "rules.h"

#include <string.h>

#include "../../messages/mix.h"
#include "../base/numbers.h"

static uint32_t number_count(const Nara *nara)
{
    uint32_t min = nara->settings[SETTING_NUMBER_MIN];

    return MAX(nara->settings[SETTING_NUMBER_MAX], min) - min + 1;
}

static uint32_t allowed_or_zero(const Nara *nara, uint32_t number)
{
    return number - nara->settings[SETTING_NUMBER_MIN] < number_count(nara) ? number : 0;
}

uint32_t nara_rules_draw_number(const Nara *nara)
{
    return nara->settings[SETTING_NUMBER_MIN] + nara_random_below(nara, number_count(nara));
}

uint32_t nara_rules_number_from(const Nara *nara, uint32_t word)
{
    return nara->settings[SETTING_NUMBER_MIN] + word % number_count(nara);
}

uint32_t nara_rules_read_number(const Nara *nara, const char *text)
{
    uint32_t number;

    return *nara_read_number(text, &number) || text[0] == '0' ? 0 : allowed_or_zero(nara, number);
}

static bool is_own_number_first(const Nara *nara, const Battle *battle)
{
    if (nara->settings[SETTING_DIALECT] == DIALECT_PROTOTYPE) {
        return nara->platform->node_number < battle->peer;
    }
    return battle->is_inviter;
}

uint32_t nara_rules_number_in_turn(const Nara *nara, const Battle *battle, const char *text)
{
    uint32_t number;
    const char *rest = nara_read_number(text, &number);

    if (is_own_number_first(nara, battle) && *rest == '/') {
        nara_read_number(rest + 1, &number);
    }
    return allowed_or_zero(nara, number);
}

/* Ends a text whose numbers are written, and returns its length. */
static size_t write_node(const Nara *nara, char *text, char *end, uint32_t node)
{
    *end++ = '/';
    end = nara_write_number(end, node, 16);
    if (nara->settings[SETTING_DIALECT] == DIALECT_PROPOSAL) {
        end = nara_write_text(end, "/");
    }
    return (size_t)(end - text);
}

void nara_rules_set_text(const Nara *nara, Battle *battle, uint32_t own_number,
                         uint32_t peer_number)
{
    bool is_first = is_own_number_first(nara, battle);
    char *end = nara_write_number(battle->text, is_first ? own_number : peer_number, 10);

    *end++ = '/';
    end = nara_write_number(end, is_first ? peer_number : own_number, 10);
    battle->text_bytes = (uint8_t)write_node(nara, battle->text, end, nara->platform->node_number);
}

size_t nara_rules_write_peer_text(const Nara *nara, const Battle *battle, char *text)
{
    uint32_t number;

    nara_write_text(text, battle->text);
    const char *end = nara_read_number(nara_read_number(text, &number) + 1, &number);
    return write_node(nara, text, text + (end - text), battle->peer);
}

bool nara_rules_is_peer_text(const Nara *nara, const Battle *battle, const char *text)
{
    char expected[NARA_EVENT_TEXT_MAX_BYTES];

    if (battle->text_bytes == 0) {
        return false;
    }
    nara_rules_write_peer_text(nara, battle, expected);
    return strcmp(text, expected) == 0;
}

uint32_t nara_rules_search(const Nara *nara, const char *text, size_t text_bytes,
                           uint32_t first_counter, uint32_t last_counter)
{
    const NaraSearch search = { .text = text,
                                .text_bytes = text_bytes,
                                .first_counter = first_counter,
                                .last_counter = last_counter,
                                .zero_bits = (uint8_t)nara->settings[SETTING_ZERO_BITS] };

    return nara->platform->search(nara->platform->context, &search);
}

uint32_t nara_rules_begin_spell(Nara *nara)
{
    uint32_t spell_ms = nara->settings[SETTING_HASH_FOR];
    uint32_t per_s = nara->platform->hashes_per_s;

    nara->hash_at_ms = nara->uptime_ms + spell_ms + nara->settings[SETTING_HASH_PAUSE];
    return MAX(1, per_s / SECOND_MS * spell_ms + per_s % SECOND_MS * spell_ms / SECOND_MS);
}

/* A give-up passes: checking one takes a whole search, which only a draw is worth. */
bool nara_rules_verify(const Nara *nara, const char *text, uint32_t counter)
{
    return counter == 0 || (counter <= nara->settings[SETTING_MAX_TRIES] &&
                            nara_rules_search(nara, text, strlen(text), counter, counter) != 0);
}

Outcome nara_rules_outcome(const Battle *battle)
{
    if (battle->own_counter == battle->peer_counter) {
        return OUTCOME_DRAW;
    }
    /* Subtracting 1 turns a give-up into the highest number of all. */
    return battle->own_counter - 1 < battle->peer_counter - 1 ? OUTCOME_WIN : OUTCOME_LOSS;
}

uint32_t nara_rules_battle_id(const Nara *nara, const Battle *battle)
{
    uint32_t own = nara_mix(nara->platform->node_number, battle->own_number);
    uint32_t peer = nara_mix(battle->peer, battle->peer_number);

    return battle->is_inviter ? own - peer : peer - own;
}
