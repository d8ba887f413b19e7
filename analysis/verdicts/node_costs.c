#include "analysis/verdicts/node_costs.h"

#define MUCH_PERCENT 2
#define NAMES_MAX 30

typedef struct {
    double values;
    double squared_margins;
    unsigned count;
} Pool;

static void pool_add(Pool *pool, Estimate estimate)
{
    if (!isnan(estimate.value)) {
        pool->values += estimate.value;
        pool->squared_margins += estimate.margin * estimate.margin;
        pool->count++;
    }
}

static Estimate pool_mean(const Pool *pool)
{
    return (Estimate){ ratio(pool->values, pool->count),
                       ratio(sqrt(pool->squared_margins), pool->count) };
}

NodeCost *node_costs_of_seeds(const GPtrArray *seeds, uint32_t node_count)
{
    NodeCost *means = g_new(NodeCost, node_count);
    for (uint32_t node = 0; node < node_count; node++) {
        Pool utilization = { 0 };
        Pool battery = { 0 };
        for (guint seed = 0; seed < seeds->len; seed++) {
            const NodeCost *costs = seeds->pdata[seed];
            pool_add(&utilization, costs[node].utilization_points);
            pool_add(&battery, costs[node].battery_percent);
        }
        means[node] = (NodeCost){ pool_mean(&utilization), pool_mean(&battery) };
    }
    return means;
}

static int by_greatest_loss(const void *left, const void *right)
{
    const double a = (*(const NodeCost *const *)left)->battery_percent.value;
    const double b = (*(const NodeCost *const *)right)->battery_percent.value;
    return (a < b) - (a > b);
}

void node_costs_summarize(const NodeCost *costs, const Scenario *scenario, Summary *summary)
{
    const double limit_percent = scenario->limits.battery_worst_percent;
    g_autoptr(GPtrArray) paying = g_ptr_array_new();
    unsigned over = 0;
    for (const NodeCost *cost = costs; cost < costs + scenario->node_count; cost++) {
        const Estimate loss = cost->battery_percent;
        if (loss.value - loss.margin > fmin(MUCH_PERCENT, limit_percent)) {
            g_ptr_array_add(paying, (void *)cost);
            over += loss.value > limit_percent;
        }
    }
    g_ptr_array_sort(paying, by_greatest_loss);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(paying->len, NAMES_MAX); i++) {
        const NodeCost *cost = paying->pdata[i];
        const ScenarioNode *node = &scenario->nodes[cost - costs];
        const double percent = cost->battery_percent.value;
        /* Under a tight limit a small loss is named too, with two digits that are not 0. */
        const int decimals = percent < 1 ? 1 - (int)floor(log10(percent)) : 1;
        g_string_append_printf(text, "%s%s (%s) %.*f %%", i ? ", " : "", node->name,
                               node->group->role->name, decimals, percent);
    }
    if (paying->len > NAMES_MAX) {
        g_string_append_printf(text, ", and %u more in " NODE_COSTS_FILE, paying->len - NAMES_MAX);
    }
    summary_set_text(summary, text->str, "verdict.batteries");
    summary_set(summary, over, "verdict.batteries_over");
}

bool node_costs_write_table(const NodeCost *costs, const Scenario *scenario, const char *folder,
                            GError **error)
{
    g_autoptr(Table) table = table_open(folder, NODE_COSTS_FILE,
                                        "name,role,board,utilization_points,ci95_utilization_"
                                        "points,battery_percent,ci95_battery_percent",
                                        error);
    for (uint32_t node = 0; table && node < scenario->node_count; node++) {
        table_text(table, scenario->nodes[node].name);
        table_text(table, scenario->nodes[node].group->role->name);
        table_text(table, scenario->nodes[node].group->board.name);
        table_number(table, costs[node].utilization_points.value);
        table_number(table, costs[node].utilization_points.margin);
        table_number(table, costs[node].battery_percent.value);
        table_number(table, costs[node].battery_percent.margin);
        table_end_row(table);
    }
    return table && table_finish(table, error);
}
