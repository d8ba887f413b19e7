/* The node that pays most, over seeds. */
#include "analysis/verdicts/seeds.h"
#include "analysis/verdicts/node_costs.h"
#include "models/random.h"
#include "tests/analysis/story.h"

/* `losses` has a row of nodes for each seed. Each is known to within `margin`, and so is its seed's
 * greatest. The rises in utilisation are the same numbers. */
static Summary *summarize(const Scenario *scenario, const double *losses, unsigned seeds,
                          double margin)
{
    g_autoptr(GPtrArray) summaries = summaries_new();
    g_autoptr(GPtrArray) node_costs = g_ptr_array_new_with_free_func(g_free);
    for (unsigned seed = 0; seed < seeds; seed++) {
        NodeCost *costs = g_new(NodeCost, scenario->node_count);
        double most = NAN;
        for (uint32_t node = 0; node < scenario->node_count; node++, losses++) {
            costs[node] = (NodeCost){ { *losses, margin }, { *losses, margin } };
            most = fmax(most, *losses);
        }
        Summary *summary = summary_new(scenario);
        summary_set_text(summary, "0", "baseline.trace.digest");
        summary_set(summary, most, "cost.battery_worst_percent");
        summary_set(summary, most, "cost.greatest_node_points");
        summary_set(summary, margin, "ci95.cost.battery_worst_percent");
        summary_set(summary, margin, "ci95.cost.greatest_node_points");
        g_ptr_array_add(summaries, summary);
        g_ptr_array_add(node_costs, costs);
    }
    return seeds_summarize(scenario, summaries, node_costs);
}

static Story *fixed_mesh(uint32_t node_count)
{
    Story *story = story_new(node_count);
    story->scenario->propagation.shadowing_db = 0;
    return story;
}

static double end_of(const Summary *summary, const char *cost, int side)
{
    return summary_get(summary, "cost.%s", cost) +
           side * summary_get(summary, "ci95.cost.%s", cost);
}

/* Each node loses 8 % in the mean, and each seed's greatest is 12 %. */
static const double by_turns[] = { 12, 4, 4, 12, 12, 4, 4, 12 };

Test(seeds, nodes_that_pay_most_by_turns_are_not_over_the_limit)
{
    g_autoptr(Story) story = fixed_mesh(2);
    g_autoptr(Summary) summary = summarize(story->scenario, by_turns, 4, 0);
    cr_expect_str_eq(summary_get_text(summary, "verdict.result"), "unclear");
    cr_expect_eq(end_of(summary, "battery_worst_percent", -1), 8);
    cr_expect_eq(end_of(summary, "battery_worst_percent", +1), 12);
    cr_expect_eq(end_of(summary, "greatest_node_points", -1), 8);
    cr_expect_eq(summary_get(summary, "verdict.battery_lean_percent"), 4);
}

Test(seeds, in_layouts_that_differ_a_certain_loss_counts_whichever_node_has_it)
{
    g_autoptr(Story) story = story_new(2);
    g_autoptr(Summary) summary = summarize(story->scenario, by_turns, 4, 1);
    cr_expect_str_eq(summary_get_text(summary, "verdict.result"), "over");
}

Test(seeds, one_node_that_always_pays_most_has_students_interval_and_is_named)
{
    /* 11 and 13 have standard error 1; tables give t = 12.706205 for 1 degree of freedom. */
    g_autoptr(Story) story = fixed_mesh(3);
    g_autoptr(Summary) summary =
        summarize(story->scenario, (double[]){ NAN, 1, 11, NAN, 2, 13 }, 2, 1);
    cr_expect_eq(summary_get(summary, "cost.battery_worst_percent"), 12);
    cr_expect_float_eq(summary_get(summary, "ci95.cost.battery_worst_percent"), 12.706205, 1e-5);
    cr_expect_str_eq(summary_get_text(summary, "cost.battery_worst_node"), "n-3");
}

Test(seeds, among_equal_nodes_the_interval_covers_their_loss_95_times_in_100)
{
    enum { NODES = 40, SEEDS = 8, TRIALS = 200 };
    g_autoptr(Story) story = fixed_mesh(NODES);
    Random random = random_stream(1, 0, "losses");
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double losses[NODES * SEEDS];
        for (size_t i = 0; i < G_N_ELEMENTS(losses); i++) {
            losses[i] = 6 + 6 * random_unit(&random); /* Mean 9, deviation 6 / sqrt(12). */
        }
        g_autoptr(Summary) summary = summarize(story->scenario, losses, SEEDS, 1.96 * 6 / sqrt(12));
        covered += end_of(summary, "battery_worst_percent", -1) <= 9;
    }
    cr_assert_geq(covered, 0.95 * TRIALS);
}

Test(seeds, a_small_loss_under_a_tight_limit_is_named_with_its_digits)
{
    g_autoptr(Story) story = fixed_mesh(2);
    story->scenario->limits.battery_worst_percent = 0.01;
    g_autoptr(Summary) summary = summarize(story->scenario, (double[]){ 0, 0.03, 0, 0.04 }, 2, 0);
    cr_expect_str_eq(summary_get_text(summary, "verdict.batteries"), "n-2 (CLIENT) 0.035 %");
}
