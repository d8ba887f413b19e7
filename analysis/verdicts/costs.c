#include "analysis/verdicts/costs.h"

#include "analysis/counters/devices.h"
#include "analysis/figures/statistics.h"
#include "analysis/metrics/metrics.h"
#include "analysis/verdicts/verdict.h"

/* By the rule of three, this many of a rare thing could go unseen. */
#define UNSEEN_FRAMES 3
/* One seed is one layout, and its blocks of time cannot show how another would differ. Measured
 * over seeds, 95 in 100 are within this share of the worst battery's cost, and within 1 /
 * sqrt(nodes) of a cost that many nodes share. */
#define WORST_BATTERY_LAYOUT_SHARE 0.3

/* A figure, and how far each block pulls it from that value, to first order (the delta method).
 * The pulls add and scale as the figures do, and their spread gives the interval. */
typedef struct {
    double value;
    double pulls[BLOCKS_MAX];
    bool is_lumped; /* All its data lie in one block, which tells nothing of the spread. */
    double least_margin;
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

/* A frugal node may relay nothing for the game in one run and a flood or two in the next. */
static double unseen_loss_percent(const ScenarioNode *node, const Station *station,
                                  const NodeBlocks *run)
{
    const double frame_h = (double)lora_airtime_us(&station->lora, LORA_FRAME_MAX_BYTES) / HOUR_US;
    const double frame_mah = board_transmit_ma(&node->group->board, station->power_dbm) * frame_h;
    const double used_mah = series_value(&run->current_ma) * series_weight(&run->current_ma);
    return 100 * ratio(UNSEEN_FRAMES * frame_mah, used_mah);
}

static Figure *battery_losses(const Blocks *run, const Blocks *twin, const Scenario *scenario)
{
    g_autofree Station *stations = scenario_stations(scenario);
    Figure *losses = g_new(Figure, run->node_count);
    for (uint32_t i = 0; i < run->node_count; i++) {
        const ScenarioNode *node = &scenario->nodes[i];
        losses[i] = battery_loss(&run->nodes[i], &twin->nodes[i], run->count);
        losses[i].least_margin = unseen_loss_percent(node, &stations[i], &run->nodes[i]);
        if (node->group->power.source == POWER_USB) {
            losses[i].value = NAN;
        }
    }
    return losses;
}

static Figure *utilization_rises(const Blocks *run, const Blocks *twin)
{
    Figure *rises = g_new(Figure, run->node_count);
    for (uint32_t i = 0; i < run->node_count; i++) {
        rises[i] = utilization_rise(&run->nodes[i], &twin->nodes[i], run->count);
    }
    return rises;
}

static Figure mean_over_players(const Figure *figures, const Blocks *run)
{
    Figure sum = { 0 };
    uint32_t players = 0;
    bool is_lumped = true;
    for (uint32_t node = 0; node < run->node_count; node++) {
        if (run->nodes[node].is_player && !isnan(figures[node].value)) {
            sum = weighted_sum(sum, 1, figures[node], 1);
            is_lumped &= figures[node].is_lumped;
            players++;
        }
    }
    sum.is_lumped = is_lumped;
    return weighted_sum(sum, ratio(1, players), (Figure){ 0 }, 0);
}

static Estimate estimate_of(Figure figure, uint32_t blocks, size_t candidates)
{
    const double margin = estimate_mean(figure.pulls, blocks, candidates).margin;
    const bool is_known = !figure.is_lumped && !isnan(figure.value) && !isnan(margin);
    return (Estimate){ figure.value, is_known ? MAX(margin, figure.least_margin) : NAN };
}

/* Picked from many, it may be high by chance. And a node with a noisier figure may truly pay more,
 * so the interval reaches as high as any node's does. */
static Estimate greatest(const Figure *figures, const Blocks *run, uint32_t *at_node)
{
    double highest = NAN;
    *at_node = 0;
    for (uint32_t node = 0; node < run->node_count; node++) {
        const Estimate own = estimate_of(figures[node], run->count, 1);
        highest = fmax(highest, own.value + own.margin);
        if (own.value > figures[*at_node].value || isnan(figures[*at_node].value)) {
            *at_node = node;
        }
    }
    Estimate most = estimate_of(figures[*at_node], run->count, run->node_count);
    most.margin = most.margin < highest - most.value ? highest - most.value : most.margin;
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

static void set_estimate(Summary *summary, const char *name, Estimate cost)
{
    summary_set(summary, cost.value, "%s", name);
    summary_set(summary, cost.margin, INTERVAL_PREFIX "%s", name);
}

static void set_cost(Measurement *run, const char *name, Figure cost)
{
    cost.least_margin = summary_least_margin(run->summary, name);
    set_estimate(run->summary, name, estimate_of(cost, run->blocks->count, 1));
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

static NodeCost *add_costs_of_nodes(Measurement *run, const Blocks *off, const Scenario *scenario)
{
    const Blocks *on = run->blocks;
    g_autofree Figure *rises = utilization_rises(on, off);
    g_autofree Figure *losses = battery_losses(on, off, scenario);
    uint32_t at_node = 0;
    set_estimate(run->summary, "cost.greatest_node_points", greatest(rises, on, &at_node));
    set_cost(run, "cost.battery_percent", mean_over_players(losses, on));
    const Estimate worst = greatest(losses, on, &at_node);
    set_estimate(run->summary, "cost.battery_worst_percent", worst);
    summary_set(run->summary, 0, "verdict.battery_lean_percent");
    if (worst.value > worst.margin) {
        summary_set_text(run->summary, scenario->nodes[at_node].name, "cost.battery_worst_node");
    }

    NodeCost *costs = g_new(NodeCost, on->node_count);
    for (uint32_t node = 0; node < on->node_count; node++) {
        costs[node] = (NodeCost){ estimate_of(rises[node], on->count, 1),
                                  estimate_of(losses[node], on->count, 1) };
    }
    return costs;
}

static void widen(Summary *summary, const char *name, double share)
{
    summary_set(summary,
                hypot(summary_get(summary, INTERVAL_PREFIX "%s", name),
                      share * summary_get(summary, "%s", name)),
                INTERVAL_PREFIX "%s", name);
}

static void allow_for_layout(Summary *summary, const Scenario *scenario)
{
    static const char *const shared[] = { "cost.utilization_points", "cost.worst_node_points",
                                          "cost.battery_percent" };
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        widen(summary, shared[i], 1 / sqrt(scenario->node_count));
    }
    widen(summary, "cost.battery_worst_percent", WORST_BATTERY_LAYOUT_SHARE);
}

NodeCost *costs_add_by_node(Measurement *run, const Measurement *twin, const Scenario *scenario)
{
    const Blocks *on = run->blocks;
    const Blocks *off = twin->blocks;
    const uint32_t count = on->count;
    g_assert(on->node_count == scenario->node_count && off->node_count == scenario->node_count);
    copy_baseline(run->summary, twin->summary);

    set_cost(run, "cost.utilization_points",
             difference(&on->utilization_percent, &off->utilization_percent, count));
    set_cost(run, "cost.worst_node_points",
             utilization_rise(&on->nodes[blocks_worst_node(on)],
                              &off->nodes[blocks_worst_node(off)], count));
    set_cost(run, "cost.reach_points", difference(&off->reach_percent, &on->reach_percent, count));
    set_cost(run, "cost.direct_points",
             difference(&off->direct_percent, &on->direct_percent, count));
    set_cost(run, "cost.delay_s", difference(&on->delay_s, &off->delay_s, count));
    set_cost(run, "cost.background_displaced", displaced(on, off));
    NodeCost *costs = add_costs_of_nodes(run, off, scenario);
    if (scenario_draws_layout(scenario)) {
        allow_for_layout(run->summary, scenario);
    }
    node_costs_summarize(costs, scenario, run->summary);
    verdict_judge(scenario, run->summary);
    return costs;
}

void costs_add(Measurement *run, const Measurement *twin, const Scenario *scenario)
{
    g_free(costs_add_by_node(run, twin, scenario));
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
