/* What dishonest players get out of honest ones. A cheat can show its owner any score, so only
 * what its honest opponents hold counts here. */
#ifndef ANALYSIS_NARA_CHEATING_H
#define ANALYSIS_NARA_CHEATING_H

#include "analysis/figures/figures.h"
#include "analysis/nara/battles.h"
#include "inputs/scenario/scenario.h"

typedef struct {
    uint64_t begun;
    uint64_t outcomes[OUTCOME_COUNT]; /* The cheats'. */
    uint64_t results_as_accepter;
    uint64_t wins_as_accepter;
    uint64_t points;
} Cheating;

/* These two ignore all but an honest node's battle with a cheat. */
void cheating_take_start(Cheating *cheating, const Scenario *scenario, uint32_t node,
                         uint32_t peer);
void cheating_take_result(Cheating *cheating, const Scenario *scenario, const BattleSide *side);
void cheating_summarize(const Cheating *cheating, Summary *summary);

#endif
