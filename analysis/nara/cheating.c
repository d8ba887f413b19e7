#include "analysis/nara/cheating.h"

#include "analysis/figures/statistics.h"
#include "sim/records/record.h"

static bool faces_cheat(const Scenario *scenario, uint32_t node, uint32_t peer)
{
    return peer != RECORD_NO_NODE && scenario->nodes[node].group->cheat == CHEAT_NONE &&
           scenario->nodes[peer].group->cheat != CHEAT_NONE;
}

void cheating_take_start(Cheating *cheating, const Scenario *scenario, uint32_t node, uint32_t peer)
{
    cheating->begun += faces_cheat(scenario, node, peer);
}

void cheating_take_result(Cheating *cheating, const Scenario *scenario, const BattleSide *side)
{
    static const Outcome opposites[OUTCOME_COUNT] = { OUTCOME_WIN, OUTCOME_LOSS, OUTCOME_DRAW };
    if (!faces_cheat(scenario, side->node, side->peer)) {
        return;
    }
    const Outcome outcome = opposites[side->outcome];
    cheating->outcomes[outcome]++;
    cheating->results_as_accepter += side->is_inviter;
    cheating->wins_as_accepter += side->is_inviter && outcome == OUTCOME_WIN;
    cheating->points +=
        node_group_setting(scenario->nodes[side->node].group, outcome_points_setting(outcome));
}

void cheating_summarize(const Cheating *cheating, Summary *summary)
{
    const uint64_t *outcomes = cheating->outcomes;
    const uint64_t results =
        outcomes[OUTCOME_LOSS] + outcomes[OUTCOME_WIN] + outcomes[OUTCOME_DRAW];
    summary_set(summary, cheating->begun, "cheats.battles_begun");
    summary_set(summary, 100 * ratio(outcomes[OUTCOME_WIN], results), "cheats.win_percent");
    summary_set(summary, 100 * ratio(cheating->wins_as_accepter, cheating->results_as_accepter),
                "cheats.accepter_win_percent");
    summary_set(summary, 100 * ratio(outcomes[OUTCOME_DRAW], results), "cheats.draw_percent");
    summary_set(summary, ratio(cheating->points, cheating->begun), "cheats.points_per_battle");
}
