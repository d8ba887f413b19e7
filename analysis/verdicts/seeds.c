#include "analysis/verdicts/seeds.h"

#include "analysis/metrics/metrics.h"
#include "analysis/verdicts/node_costs.h"
#include "analysis/verdicts/verdict.h"

#include <gsl/gsl_cdf.h>

typedef struct {
    const Scenario *scenario;
    const GPtrArray *summaries;
    const GPtrArray *node_costs;
    const NodeCost *means;
} Seeds;

/* `offset` is that of one of a NodeCost's estimates. */
static Estimate cost_at(const NodeCost *costs, uint32_t node, size_t offset)
{
    return G_STRUCT_MEMBER(Estimate, &costs[node], offset);
}

static uint32_t greatest_node(const Seeds *seeds, const NodeCost *costs, size_t offset)
{
    uint32_t greatest = 0;
    for (uint32_t node = 1; node < seeds->scenario->node_count; node++) {
        const double most = cost_at(costs, greatest, offset).value;
        greatest = isnan(most) || cost_at(costs, node, offset).value > most ? node : greatest;
    }
    return greatest;
}

/* Picked from all the nodes, so with Bonferroni's correction. */
static Estimate greatest_mean(const Seeds *seeds, size_t offset)
{
    Estimate most = cost_at(seeds->means, greatest_node(seeds, seeds->means, offset), offset);
    most.margin *=
        gsl_cdf_ugaussian_Qinv(0.025 / seeds->scenario->node_count) / gsl_cdf_ugaussian_Qinv(0.025);
    return most;
}

static bool is_always_one_node(const Seeds *seeds, size_t offset)
{
    const uint32_t usual = greatest_node(seeds, seeds->means, offset);
    bool is_same = true;
    for (guint i = 0; i < seeds->node_costs->len; i++) {
        is_same &= greatest_node(seeds, seeds->node_costs->pdata[i], offset) == usual;
    }
    return is_same;
}

/* Each seed's greatest is partly chance, so their mean leans high however many seeds there are. The
 * truth is no lower than the greatest of the nodes' means. This stretches the interval down to
 * that, moves the figure to its middle, and returns the lean. */
static double allow_for_lean(const Seeds *seeds, Summary *summary, const char *cost, size_t offset)
{
    g_autofree char *interval = g_strconcat(INTERVAL_PREFIX, cost, NULL);
    const Estimate high = { summary_get(summary, "%s", cost),
                            summary_get(summary, "%s", interval) };
    if (isnan(high.margin) || is_always_one_node(seeds, offset)) {
        return 0;
    }
    const Estimate low = greatest_mean(seeds, offset);
    double lean = fmax(high.value - low.value, 0);
    double margin = fmax(high.margin, low.margin);
    /* In another layout another node may truly pay most, and no node's mean shows that. A seed's
     * own interval says how much of its greatest can be chance. */
    const double chance = summary_estimate(seeds->summaries, interval).value;
    if (scenario_draws_layout(seeds->scenario) && chance + high.margin < lean + margin) {
        lean = chance;
        margin = high.margin;
    }
    summary_set(summary, high.value - lean / 2, "%s", cost);
    summary_set(summary, margin + lean / 2, "%s", interval);
    return lean;
}

static void mend_greatest(const Seeds *seeds, Summary *summary)
{
    const size_t battery = offsetof(NodeCost, battery_percent);
    allow_for_lean(seeds, summary, "cost.greatest_node_points",
                   offsetof(NodeCost, utilization_points));
    summary_set(summary, allow_for_lean(seeds, summary, "cost.battery_worst_percent", battery),
                "verdict.battery_lean_percent");
    const Estimate most = greatest_mean(seeds, battery);
    const ScenarioNode *node = &seeds->scenario->nodes[greatest_node(seeds, seeds->means, battery)];
    json_object_set_new(summary, "cost.battery_worst_node",
                        most.value > most.margin ? json_string(node->name) : json_null());
}

Summary *seeds_summarize(const Scenario *scenario, const GPtrArray *summaries,
                         const GPtrArray *node_costs)
{
    Summary *summary = summary_of_seeds(summaries);
    if (summaries->len > 1 && verdict_has_twin(summary)) {
        g_autofree NodeCost *means = node_costs_of_seeds(node_costs, scenario->node_count);
        mend_greatest(&(Seeds){ scenario, summaries, node_costs, means }, summary);
        node_costs_summarize(means, scenario, summary);
        verdict_judge(scenario, summary);
    }
    return summary;
}
