#include "analysis/metrics/metrics.h"
#include "analysis/verdicts/verdict.h"
#include "tests/analysis/story.h"

static void set_cost(Summary *summary, const char *name, double value, double margin)
{
    summary_set(summary, value, "cost.%s", name);
    summary_set(summary, margin, INTERVAL_PREFIX "cost.%s", name);
}

/* A day of a connected mesh in which every cost is small and certain. */
static Summary *calm_day(const Story *story)
{
    Summary *summary = summary_new(story->scenario);
    summary_set_text(summary, "0", BASELINE_PREFIX "trace.digest");
    summary_set(summary, 86400, "run.duration_s");
    summary_set(summary, 1, "links.count");
    summary_set(summary, 1, "links.pieces");
    summary_set(summary, 5, "channel.utilization_mean_percent");
    summary_set(summary, 1000, "text.broadcasts");
    summary_set(summary, 1000, "text.direct");
    for (const CostRow *row = cost_rows; row->label; row++) {
        set_cost(summary, row->cost + strlen("cost."), 0.5, 0.4);
    }
    return summary;
}

static void assert_verdict(const Story *story, Summary *summary, const char *result,
                           const char *words)
{
    verdict_judge(story->scenario, summary);
    g_auto(Verdict) verdict = verdict_of(story->scenario, summary);
    cr_assert_str_eq(summary_get_text(summary, "verdict.result"), result, "%s", verdict.headline);
    cr_assert(strstr(verdict.headline, words), "%s", verdict.headline);
}

Test(limits, each_is_judged_by_its_whole_interval)
{
    static const struct {
        const char *name;
        double limit;
    } defaults[] = { { "utilization_points", 2 }, { "worst_node_points", 4 },
                     { "reach_points", 2 },       { "direct_points", 2 },
                     { "battery_percent", 2 },    { "battery_worst_percent", 10 } };
    g_autoptr(Story) story = story_new(2);
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++) {
        g_autoptr(Summary) summary = calm_day(story);
        const double limit = defaults[i].limit;
        set_cost(summary, defaults[i].name, limit - 0.5, 0.5);
        assert_verdict(story, summary, "within", "The game is within its limits.");
        set_cost(summary, defaults[i].name, limit - 0.5, 0.6);
        assert_verdict(story, summary, "unclear", "This run cannot tell");
        set_cost(summary, defaults[i].name, limit + 0.5, 0.6);
        assert_verdict(story, summary, "unclear", "Try --seeds");
        set_cost(summary, defaults[i].name, limit - 1, NAN);
        assert_verdict(story, summary, "unclear", "Try --seeds 4.");
        set_cost(summary, defaults[i].name, limit + 0.5, 0.4);
        assert_verdict(story, summary, "over", "The game is over its limits.");
    }
}

Test(limits, a_wide_interval_is_no_pass_and_one_limit_that_is_over_decides)
{
    g_autoptr(Story) story = story_new(2);
    g_autoptr(Summary) summary = calm_day(story);
    set_cost(summary, "reach_points", 8, 6.5);
    assert_verdict(story, summary, "unclear", "up to 14.50 points of reach (limit 2)");
    set_cost(summary, "utilization_points", 7.45, 0.3);
    assert_verdict(story, summary, "over", "It costs 7.45 points of mean utilisation (limit 2).");
}

Test(limits, the_seeds_that_it_asks_for_would_halve_an_interval_twice_over)
{
    /* Four times the seeds halve it, which only just clears the limit. */
    g_autoptr(Story) story = story_new(2);
    g_autoptr(Summary) summary = calm_day(story);
    summary_set(summary, 3, "run.seeds");
    set_cost(summary, "direct_points", 0, 4);
    assert_verdict(story, summary, "unclear", "Try --seeds 24.");
}

Test(limits, no_texts_is_no_pass_unless_their_limit_is_none_and_no_battery_is_no_doubt)
{
    g_autoptr(Story) story = story_new(2);
    g_autoptr(Summary) summary = calm_day(story);
    set_cost(summary, "battery_percent", NAN, NAN);
    set_cost(summary, "battery_worst_percent", NAN, NAN);
    set_cost(summary, "direct_points", NAN, NAN);
    assert_verdict(story, summary, "unclear", "set limits.direct_points to none.");
    story->scenario->limits.direct_points = INFINITY;
    assert_verdict(story, summary, "within", "0.50 points");
}

Test(limits, a_grave_doubt_withholds_a_pass_but_not_a_failure)
{
    g_autoptr(Story) story = story_new(2);
    g_autoptr(Summary) summary = calm_day(story);
    summary_set(summary, 600, "run.duration_s");
    assert_verdict(story, summary, "unclear", "too short");
    set_cost(summary, "worst_node_points", 9, 1);
    assert_verdict(story, summary, "over", "9.00 points");
}

Test(limits, another_environment_can_withhold_a_pass)
{
    g_autoptr(Story) story = story_new(2);
    g_autoptr(Summary) summary = calm_day(story);
    summary_set_text(summary, "unclear", "bracket.gloomy.result");
    summary_set(summary, 6, "bracket.gloomy.seeds_needed");
    assert_verdict(story, summary, "unclear", "not in the gloomy environment. Try --seeds 6.");
    summary_set_text(summary, "over", "bracket.hopeful.result");
    assert_verdict(story, summary, "unclear", "in the hopeful environment the game is over");
}

Test(limits, only_a_figure_near_or_past_its_limit_is_coloured)
{
    g_autoptr(Story) story = story_new(2);
    g_autoptr(Summary) summary = calm_day(story);
    set_cost(summary, "worst_node_points", 3.6, 0.1);
    set_cost(summary, "battery_worst_percent", 45, 5);
    json_auto_t *verdict = verdict_to_json(story->scenario, summary);
    static const char *const tones[] = { "within", "near",   "within", "within",
                                         "none",   "within", "over" };
    static const char *const limits[] = { "2", "4", "2", "2", "-", "2", "10" };
    for (size_t i = 0; i < G_N_ELEMENTS(tones); i++) {
        const json_t *row = json_array_get(json_object_get(verdict, "rows"), i);
        cr_assert_str_eq(json_string_value(json_object_get(row, "finding")), tones[i]);
        cr_assert_str_eq(json_string_value(json_object_get(row, "limit")), limits[i]);
    }
}

Test(limits, means_over_seeds_are_told_in_whole_pieces_and_nodes)
{
    g_autoptr(Story) story = story_new(9);
    g_autoptr(Summary) summary = calm_day(story);
    summary_set(summary, 3, "run.seeds");
    summary_set(summary, 8.0 / 3, "links.pieces");
    summary_set(summary, 19.0 / 3, "links.largest_piece");
    g_autofree char *text = verdict_text(story->scenario, summary);
    cr_assert(strstr(text, "about 3 pieces, the largest with about 6 of its 9 nodes"), "%s", text);
}

static void assert_beyond_seeds(const Story *story, Summary *summary, const char *remedy)
{
    assert_verdict(story, summary, "unclear", "More seeds cannot settle it");
    assert_verdict(story, summary, "unclear", remedy);
    cr_assert(isnan(summary_get(summary, "verdict.seeds_needed")));
}

Test(limits, it_asks_for_no_seeds_that_cannot_help)
{
    g_autoptr(Story) story = story_new(2);
    g_autoptr(Summary) summary = calm_day(story);
    summary_set(summary, 4, "run.seeds");
    summary_set(summary, 6, "bracket.gloomy.seeds_needed");
    set_cost(summary, "reach_points", 0, NAN);
    assert_beyond_seeds(story, summary, "longer duration");

    set_cost(summary, "reach_points", 0, 300.0 / 4000);
    story->scenario->limits.reach_points = 0;
    assert_beyond_seeds(story, summary, "set a limit above");

    /* With endless seeds this interval would still run from 7 to 11. */
    story->scenario->limits.reach_points = 2;
    set_cost(summary, "battery_worst_percent", 9, 2.5);
    summary_set(summary, 4, "verdict.battery_lean_percent");
    assert_beyond_seeds(story, summary, "longer duration");
}

Test(limits, with_no_battle_the_game_is_cleared_only_if_that_is_its_own_doing)
{
    g_autoptr(Story) story = story_new(2);
    g_autoptr(Summary) summary = calm_day(story);
    summary_set(summary, 2, "nara.players");
    summary_set(summary, 0, "nara.battles_finished");
    summary_set(summary, 10, "nara.disabled_percent");
    assert_verdict(story, summary, "unclear", "No battle finished");
    summary_set(summary, 90, "nara.disabled_percent");
    assert_verdict(story, summary, "within", "within");
    summary_set(summary, 10, "nara.disabled_percent");
    story->scenario->nodes[0].game = GAME_NODE;
    assert_verdict(story, summary, "within", "within");
}

static bool tells(const Story *story, const Summary *summary, const char *words)
{
    g_autofree char *text = verdict_text(story->scenario, summary);
    return strstr(text, words) != NULL;
}

Test(limits, no_remark_tells_of_nothing_or_of_one_in_the_plural)
{
    g_autoptr(Story) story = story_new(2);
    g_autoptr(Summary) summary = calm_day(story);
    summary_set(summary, 1, "airtime.nara_s");
    summary_set(summary, 10000, "airtime.total_s");
    summary_set(summary, 0, "nara.slowed_percent");
    summary_set(summary, 100, "nara.disabled_percent");
    cr_expect_not(tells(story, summary, " 0.0 %"));
    cr_expect(tells(story, summary, "turned itself off for 100.0 %"));
    summary_set(summary, 1, "nara.battles_finished");
    cr_expect(tells(story, summary, "Play: 1 battle finished"));
    cr_expect_not(tells(story, summary, " 0.0 %"));
    summary_set(summary, 0.25, "nara.battles_finished");
    cr_expect(tells(story, summary, "Play: under 1 battle finished"));
}
