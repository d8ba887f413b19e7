#include "analysis/verdicts/costs.h"
#include "analysis/verdicts/verdict.h"
#include "models/random.h"
#include "tests/analysis/story.h"

/* Two nodes for four hours. The second draws `current_ma`, the first 80 mA. */
static Story *hours_at(const double percents[4], double current_ma)
{
    Story *story = story_new(2);
    for (int hour = 0; hour < 4; hour++) {
        story->now_us += HOUR_US;
        story_sample(story, 0, 1, percents[hour], 80);
        story_sample(story, 1, 1, percents[hour], current_ma);
    }
    return story;
}

static Story *run_beside_twin(const double percents[4])
{
    Story *run = hours_at(percents, 100);
    g_autoptr(Story) twin = hours_at((double[]){ 10, 30, 20, 5 }, 90);
    run->scenario->propagation.shadowing_db = 0; /* So the layout is the same in every seed. */
    costs_add(story_finish(run), story_finish(twin), run->scenario);
    return run;
}

Test(costs, paired_blocks_give_students_interval)
{
    /* The differences 1, 2, 3 and 6, each for three blocks, have mean 3 and standard error
     * sqrt(42 / 11 / 12). Tables give t = 2.200985 for 11 degrees of freedom. */
    g_autoptr(Story) run = run_beside_twin((double[]){ 11, 32, 23, 11 });
    assert_metric(run, "cost.utilization_points", 3);
    assert_metric(run, "ci95.cost.utilization_points", 2.200985 * sqrt(42.0 / 11 / 12));
    assert_metric(run, "baseline.channel.utilization_mean_percent", 16.25);

    g_autofree char *verdict = verdict_text(run->scenario, run->measurement->summary);
    cr_assert(strstr(verdict, "+3.00 ± 1.24 points"), "%s", verdict);
}

Test(costs, battery_loss_is_of_life_and_names_the_node_that_pays_most)
{
    g_autoptr(Story) run = run_beside_twin((double[]){ 11, 31, 21, 6 });
    assert_metric(run, "cost.battery_worst_percent", 10);
    assert_metric(run, "cost.battery_percent", 5);
    cr_assert(isnan(story_metric(run, "cost.reach_points")));

    g_autofree char *verdict = verdict_text(run->scenario, run->measurement->summary);
    cr_assert(strstr(verdict, "Batteries that pay much: n-2 (CLIENT) 10.0 %.\n"), "%s", verdict);
    cr_assert(strstr(verdict, "+1.00 ± 0.00 points"), "%s", verdict);
}

Test(costs, the_life_of_players_leaves_out_those_on_usb)
{
    /* The default board's 3,000 mAh at the first node's 80 mA. */
    g_autoptr(Story) story = hours_at((double[]){ 1, 1, 1, 1 }, 100);
    ((NodeGroup *)story->scenario->nodes[1].group)->power.source = POWER_USB;
    assert_metric(story, "battery.life_players_h", 37.5);
}

Test(costs, several_seeds_give_means_and_an_interval_over_seeds)
{
    /* Costs of 1 and 3 have standard error 1; tables give t = 12.706205 for 1 degree of freedom. */
    g_autoptr(Story) first = run_beside_twin((double[]){ 11, 31, 21, 6 });
    g_autoptr(Story) second = run_beside_twin((double[]){ 13, 33, 23, 8 });
    g_autoptr(GPtrArray) summaries = g_ptr_array_new();
    g_ptr_array_add(summaries, first->measurement->summary);
    g_ptr_array_add(summaries, second->measurement->summary);
    g_autoptr(Summary) mean = summary_of_seeds(summaries);

    cr_assert_float_eq(summary_get(mean, "cost.utilization_points"), 2, 1e-9);
    cr_assert_float_eq(summary_get(mean, "ci95.cost.utilization_points"), 12.706205, 1e-5);
    cr_assert(isnan(summary_get(mean, "text.reach_percent")));
}

Test(costs, messages_that_all_fare_alike_leave_the_doubt_of_the_rule_of_three)
{
    g_autoptr(Story) run = story_new(2);
    for (int text = 0; text < 60; text++) {
        story_text(run, 0, 1);
        story_read(run, 1);
        story_settle(run);
        run->now_us += 4 * MINUTE_US;
    }
    costs_add(story_finish(run), story_finish(run), run->scenario);
    assert_metric(run, "cost.direct_points", 0);
    assert_metric(run, "ci95.cost.direct_points", 5);
    summary_set(run->measurement->summary, 2, "text.delay_mean_s");
    costs_add(story_finish(run), story_finish(run), run->scenario);
    assert_metric(run, "ci95.cost.delay_s", 0.1);
}

/* The interval of direct delivery over four seeds of 50 texts, the last of which has this cost. */
static double margin_of_four_seeds(double last_cost_points, double own_margin)
{
    g_autoptr(Story) story = story_new(2);
    g_autoptr(GPtrArray) summaries = summaries_new();
    for (int seed = 0; seed < 4; seed++) {
        Summary *summary = summary_new(story->scenario);
        summary_set(summary, 50, "text.direct");
        summary_set(summary, seed == 3 ? last_cost_points : 0, "cost.direct_points");
        summary_set(summary, own_margin, "ci95.cost.direct_points");
        g_ptr_array_add(summaries, summary);
    }
    g_autoptr(Summary) mean = summary_of_seeds(summaries);
    return summary_get(mean, "ci95.cost.direct_points");
}

Test(costs, over_seeds_the_rule_of_three_counts_all_their_texts)
{
    /* 3 in 200 is 1.5 points. Student's interval is 3.182446 times a quarter of the one cost. */
    cr_assert_float_eq(margin_of_four_seeds(0, 6), 1.5, 1e-9);
    cr_assert_float_eq(margin_of_four_seeds(0, NAN), 1.5, 1e-9);
    cr_assert_float_eq(margin_of_four_seeds(1, 6), 1.5, 1e-9);
    cr_assert_float_eq(margin_of_four_seeds(8, 6), 6.364893, 1e-5);
}

static void draw_deliveries(Blocks *blocks, Random *random)
{
    blocks->direct_percent = (Series){ 0 };
    for (int text = 0; text < 200; text++) {
        const uint32_t block = random_below(random, blocks->count);
        series_add(&blocks->direct_percent, block, random_unit(random) < 0.7 ? 100 : 0, 1);
    }
}

Test(costs, between_equal_meshes_the_interval_covers_zero_95_times_in_100)
{
    g_autoptr(Story) run = story_new(2);
    g_autoptr(Story) twin = story_new(2);
    summary_set(story_finish(run)->summary, 200, "text.direct");
    Random random = random_stream(1, 0, "coverage");
    int covered = 0;
    for (int trial = 0; trial < 600; trial++) {
        draw_deliveries(story_finish(run)->blocks, &random);
        draw_deliveries(story_finish(twin)->blocks, &random);
        costs_add(run->measurement, twin->measurement, run->scenario);
        covered += fabs(story_metric(run, "cost.direct_points")) <=
                   story_metric(run, "ci95.cost.direct_points");
    }
    /* 570 are expected, with a standard deviation of 5.3. */
    cr_assert(abs(covered - 570) <= 16, "%d of 600", covered);
}

Test(verdict, an_empty_battery_is_told_even_if_nobody_plays)
{
    g_autoptr(Story) story = story_new(1);
    story_add(story, 0, RECORD_STATE, (Record){ .state = { STATE_BATTERY_EMPTY } });
    g_autofree char *verdict = verdict_text(story->scenario, story_finish(story)->summary);
    cr_assert(strstr(verdict, "1 battery was flat"), "%s", verdict);
}
