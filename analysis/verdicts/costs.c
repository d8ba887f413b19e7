#include "analysis/verdicts/costs.h"

#include "analysis/counters/devices.h"
#include "analysis/metrics/metrics.h"
#include "analysis/metrics/statistics.h"

/* A figure, and how far each block pulls it from that value, to first order (the delta method).
 * The pulls add and scale as the figures do, and their spread gives the interval. */
typedef struct {
    double value;
    double pulls[BLOCKS_MAX];
    bool is_lumped; /* All its data lie in one block, which tells nothing of the spread. */
} Figure;

static Figure figure_of(const Series *series, uint32_t blocks)
{
    Figure figure = { .value = series_value(series) };
    const double block_weight = series_weight(series) / blocks;
    uint32_t filled = 0;
    for (uint32_t i = 0; i < blocks; i++) {
        figure.pulls[i] = ratio(series->sums[i] - figure.value * series->weights[i], block_weight);
        filled += series->weights[i] > 0;
    }
    figure.is_lumped = filled < 2;
    return figure;
}

static Figure weighted_sum(Figure a, double a_factor, Figure b, double b_factor)
{
    Figure sum = { .value = a.value * a_factor + b.value * b_factor,
                   .is_lumped = a.is_lumped || b.is_lumped };
    for (int i = 0; i < BLOCKS_MAX; i++) {
        sum.pulls[i] = a.pulls[i] * a_factor + b.pulls[i] * b_factor;
    }
    return sum;
}

static Figure difference(const Series *a, const Series *b, uint32_t blocks)
{
    return weighted_sum(figure_of(a, blocks), 1, figure_of(b, blocks), -1);
}

typedef Figure NodeCost(const NodeBlocks *run, const NodeBlocks *twin, uint32_t blocks);

static Figure utilization_rise(const NodeBlocks *run, const NodeBlocks *twin, uint32_t blocks)
{
    return difference(&run->utilization_percent, &twin->utilization_percent, blocks);
}

/* Life is capacity over current, so the share lost is 1 - without / with. */
static Figure battery_loss(const NodeBlocks *run, const NodeBlocks *twin, uint32_t blocks)
{
    const Figure with = figure_of(&run->current_ma, blocks);
    const Figure without = figure_of(&twin->current_ma, blocks);
    const double kept = ratio(without.value, with.value);
    const double percent_per_ma = ratio(100, with.value);
    Figure loss = weighted_sum(with, kept * percent_per_ma, without, -percent_per_ma);
    loss.value = 100 * (1 - kept);
    return loss;
}

static Figure players_battery_loss(const Blocks *run, const Blocks *twin)
{
    Figure sum = { 0 };
    uint32_t players = 0;
    bool is_lumped = true;
    for (uint32_t node = 0; node < run->node_count; node++) {
        const Figure loss = battery_loss(&run->nodes[node], &twin->nodes[node], run->count);
        if (run->nodes[node].is_player && !isnan(loss.value)) {
            sum = weighted_sum(sum, 1, loss, 1);
            is_lumped &= loss.is_lumped;
            players++;
        }
    }
    sum.is_lumped = is_lumped;
    return weighted_sum(sum, ratio(1, players), (Figure){ 0 }, 0);
}

static Figure greatest(NodeCost *cost, const Blocks *run, const Blocks *twin, uint32_t *at_node)
{
    Figure most = { .value = NAN };
    for (uint32_t node = 0; node < run->node_count; node++) {
        const Figure figure = cost(&run->nodes[node], &twin->nodes[node], run->count);
        if (figure.value > most.value || isnan(most.value)) {
            most = figure;
            *at_node = node;
        }
    }
    return most;
}

static Figure displaced(const Blocks *run, const Blocks *twin)
{
    Figure figure = { 0 };
    for (uint32_t i = 0; i < run->count; i++) {
        const double fewer = twin->background_messages[i] - run->background_messages[i];
        figure.value += fewer;
        figure.pulls[i] = fewer * run->count;
    }
    return figure;
}

static void set_cost(Measurement *run, const char *name, Figure cost, size_t candidates)
{
    const double margin = estimate_mean(cost.pulls, run->blocks->count, candidates).margin;
    summary_set(run->summary, cost.value, "%s", name);
    summary_set(run->summary,
                cost.is_lumped || isnan(cost.value) || isnan(margin)
                    ? NAN
                    : MAX(margin, summary_least_margin(run->summary, name)),
                INTERVAL_PREFIX "%s", name);
}

static void copy_baseline(Summary *summary, Summary *twin)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(twin, name, value)
    {
        g_autofree char *baseline_name = g_strconcat(BASELINE_PREFIX, name, NULL);
        if (json_object_get(summary, baseline_name)) {
            json_object_set(summary, baseline_name, value);
        }
    }
}

void costs_add(Measurement *run, const Measurement *twin, const Scenario *scenario)
{
    const Blocks *on = run->blocks;
    const Blocks *off = twin->blocks;
    const uint32_t count = on->count;
    g_assert(on->node_count == scenario->node_count && off->node_count == scenario->node_count);
    copy_baseline(run->summary, twin->summary);

    set_cost(run, "cost.utilization_points",
             difference(&on->utilization_percent, &off->utilization_percent, count), 1);
    set_cost(run, "cost.worst_node_points",
             utilization_rise(&on->nodes[blocks_worst_node(on)],
                              &off->nodes[blocks_worst_node(off)], count),
             1);
    set_cost(run, "cost.reach_points", difference(&off->reach_percent, &on->reach_percent, count),
             1);
    set_cost(run, "cost.direct_points",
             difference(&off->direct_percent, &on->direct_percent, count), 1);
    set_cost(run, "cost.delay_s", difference(&on->delay_s, &off->delay_s, count), 1);
    set_cost(run, "cost.background_displaced", displaced(on, off), 1);
    set_cost(run, "cost.battery_percent", players_battery_loss(on, off), 1);

    uint32_t node = 0;
    set_cost(run, "cost.greatest_node_points", greatest(utilization_rise, on, off, &node),
             on->node_count);
    const Figure worst_loss = greatest(battery_loss, on, off, &node);
    set_cost(run, "cost.battery_worst_percent", worst_loss, on->node_count);
    if (worst_loss.value > 0) {
        summary_set_text(run->summary, scenario->nodes[node].name, "cost.battery_worst_node");
    }
}

void costs_adopt_twin(Measurement *twin, const Measurement *run, const Scenario *scenario)
{
    for (uint32_t node = 0; node < scenario->node_count; node++) {
        twin->blocks->nodes[node].is_player = run->blocks->nodes[node].is_player;
    }
    summary_set(twin->summary, devices_players_life_h(scenario, twin->blocks),
                "battery.life_players_h");
    /* The messages and events that only this run's core has. */
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(run->summary, name, value)
    {
        if (!json_object_get(twin->summary, name) && !metric_needs_twin(name)) {
            json_object_set_new(twin->summary, name, json_integer(0));
        }
    }
}
