#include "miner.h"

#include "../../messages/moves.h"
#include "../base/numbers.h"
#include "../rules/rules.h"

#define BITS_MAX 32
/* With the default settings, one honest share in 200,000 falls short of this. */
#define BITS_BELOW_A_BATTLE 5

static uint32_t share_tries(const Nara *nara)
{
    return MIN(nara->settings[SETTING_MAX_TRIES] + COOP_MEMBERS_MAX - 1, NARA_COUNTER_MASK) /
           COOP_MEMBERS_MAX;
}

static uint32_t least_bits(const Nara *nara)
{
    return MAX(nara->settings[SETTING_ZERO_BITS], BITS_BELOW_A_BATTLE + 1) - BITS_BELOW_A_BATTLE;
}

static uint32_t search(const Nara *nara, const Miner *range, uint32_t bits)
{
    char text[NARA_EVENT_TEXT_MAX_BYTES];
    char *end = nara_write_text(nara_write_number(text, range->id, 16), "/");

    end = nara_write_text(nara_write_number(end, range->node, 16), "/");
    const NaraSearch request = { text, (size_t)(end - text), range->next_counter,
                                 range->last_counter, (uint8_t)bits };
    return bits <= BITS_MAX ? nara->platform->search(nara->platform->context, &request) : 0;
}

void nara_miner_start(Nara *nara, uint32_t id, uint32_t node, uint32_t share)
{
    uint32_t tries = share_tries(nara);

    nara->miner = (Miner){ .id = id,
                           .node = node,
                           .next_counter = share * tries + 1,
                           .last_counter = (share + 1) * tries };
}

/* A match is tried again for one more bit, and so ends up with all that it has. */
bool nara_miner_hash(Nara *nara)
{
    Miner *miner = &nara->miner;
    Miner spell = *miner;
    uint32_t bits = MAX(least_bits(nara), (miner->best_move >> NARA_COUNTER_BITS) + 1);
    uint32_t spell_end = miner->next_counter + nara_rules_begin_spell(nara) - 1;

    spell.last_counter = MIN(miner->last_counter, spell_end);
    miner->next_counter = search(nara, &spell, bits);
    if (miner->next_counter != 0) {
        miner->best_move = bits << NARA_COUNTER_BITS | miner->next_counter;
    } else if (spell.last_counter < miner->last_counter) {
        miner->next_counter = spell.last_counter + 1;
    }
    return !nara_miner_is_busy(nara);
}

bool nara_miner_verify(const Nara *nara, uint32_t id, uint32_t node, uint32_t share, uint32_t move)
{
    uint32_t counter = move & NARA_COUNTER_MASK;
    uint32_t bits = move >> NARA_COUNTER_BITS;
    const Miner one = { .id = id, .node = node, .next_counter = counter, .last_counter = counter };

    return (counter - 1) / share_tries(nara) == share && bits >= least_bits(nara) &&
           search(nara, &one, bits) != 0;
}
