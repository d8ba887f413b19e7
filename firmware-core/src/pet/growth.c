#include "growth.h"

#include "../../messages/mix.h"
#include "../base/events.h"

#define LEVEL_MAX 99
#define POINTS_PER_STEP 10 /* Level 2 takes this many, and each next one this many more. */
#define LEVELS_PER_RANK 3
#define DNA_SALT 0x4E415241U

const char *nara_rank(uint32_t level)
{
    static const char ranks[][7] = { "sprout", "scout", "ranger", "knight", "sage", "legend" };

    return ranks[MIN((level - 1) / LEVELS_PER_RANK, sizeof ranks / sizeof ranks[0] - 1)];
}

uint32_t nara_dna(uint32_t node_number, uint32_t level)
{
    uint32_t hash = nara_mix(nara_mix(0, node_number), DNA_SALT);
    uint32_t dna = hash & DNA_MASK;

    for (uint32_t reached = 2; reached <= level; reached++) {
        hash = nara_mix(hash, reached);
        dna ^= 1U << hash % (GENES * GENE_BITS);
    }
    return dna;
}

uint32_t nara_level(uint32_t verified_points)
{
    uint32_t level = 1;

    while (level < LEVEL_MAX && verified_points >= POINTS_PER_STEP / 2 * level * (level + 1)) {
        level++;
    }
    return level;
}

void nara_growth_update(Nara *nara)
{
    uint32_t level = nara_level(nara->saved.verified_points);

    if (level != nara->level) {
        nara->level = (uint8_t)level;
        nara_emit(nara,
                  &(NaraEvent){ .kind = EVENT_LEVEL,
                                .values = { level, nara_dna(nara->platform->node_number, level) },
                                .text = nara_rank(level) });
    }
}

/* Both parents work out the same child with no message, since it takes each gene from the DNA that
 * one of them was born with. */
void nara_growth_meet(Nara *nara, const Opponent *opponent)
{
    const uint16_t *games = opponent->verified;
    uint32_t own = nara->platform->node_number;

    if ((uint32_t)(games[0] + games[1] + games[2]) != nara->settings[SETTING_OFFSPRING_AFTER]) {
        return;
    }
    uint32_t lower = nara_dna(MIN(own, opponent->number), 1);
    uint32_t higher = nara_dna(MAX(own, opponent->number), 1);
    uint32_t from_lower = (nara_dna(own ^ opponent->number, 1) & GENES_LOWEST_BITS) * GENE_MASK;
    uint32_t child = (lower & from_lower) | (higher & ~from_lower);

    nara->saved.child = child + 1;
    nara_emit_values(nara, EVENT_OFFSPRING, opponent->number, child, 0);
}
