/* Expected values are counted by hand from each story. */
#include "tests/analysis/story.h"

static void set_state(Story *story, uint32_t node, NodeState state)
{
    story_add(story, node, RECORD_STATE, (Record){ .state = { state } });
}

Test(play, a_battle_is_finished_only_when_both_sides_report_it)
{
    g_autoptr(Story) story = story_new(3);
    story_event(story, 1, "result", (GameEventRecord){ 0, { 7, 0, 900, 40, 0 }, .text = "b/" });
    story_event(story, 2, "result", (GameEventRecord){ 0, { 7, 0, 5, 6, 1 }, .text = "c/" });
    story->now_us = 3 * SECOND_US;
    story_event(story, 0, "result", (GameEventRecord){ 1, { 7, 1, 40, 900, 1 }, .text = "a/" });

    assert_metric(story, "nara.battles_finished", 1);
    assert_metric(story, "nara.battles_one_sided", 1);
    assert_metric(story, "nara.inviter_wins", 1);
    assert_metric(story, "nara.accepter_wins", 0);
    assert_metric(story, "nara.event.result", 3);
    g_autofree char *battles = story_table(story, "battles.csv");
    cr_assert(g_str_has_suffix(battles, "exchange\n3.000000,n-1,n-2,a/,40,b/,900,inviter,plain\n"));
}

Test(play, a_report_that_waits_for_days_is_forgotten_but_still_counted)
{
    g_autoptr(Story) story = story_new(2);
    story_event(story, 0, "result", (GameEventRecord){ 1, .values = { 7, 1 } });
    story->now_us = 2 * DAY_US;
    story_event(story, 1, "result", (GameEventRecord){ 0, .values = { 7, 0 } });
    assert_metric(story, "nara.battles_finished", 0);
    assert_metric(story, "nara.battles_one_sided", 2);
}

Test(play, the_governors_shares_are_of_time_on)
{
    g_autoptr(Story) story = story_new(1);
    story_event(story, 0, "governor", (GameEventRecord){ .values = { 1 } });
    story->now_us = HOUR_US;
    story_event(story, 0, "governor", (GameEventRecord){ .values = { 2 } });
    story->now_us = 2 * HOUR_US;
    set_state(story, 0, STATE_BATTERY_EMPTY);
    story->now_us = 3 * HOUR_US;
    set_state(story, 0, STATE_ON); /* A fresh core is at full pace until it says otherwise. */
    story->now_us = 5 * HOUR_US;
    story_sample(story, 0, 1, 0, 1);

    assert_metric(story, "nara.slowed_percent", 25);
    assert_metric(story, "nara.disabled_percent", 25);
    assert_metric(story, "battery.ran_out", 1);
}

Test(play, the_mean_player_battles_even_if_the_median_one_does_not)
{
    g_autoptr(Story) story = story_new(5);
    story_event(story, 1, "result", (GameEventRecord){ 0, .values = { 7, 0, 900, 40, 0 } });
    story_event(story, 0, "result", (GameEventRecord){ 1, .values = { 7, 1, 40, 900, 1 } });
    story->now_us = 6 * HOUR_US;
    for (uint32_t node = 0; node < 5; node++) {
        story_sample(story, node, 6, 0, 1);
    }
    assert_metric(story, "nara.battles_per_player_day", 0);
    assert_metric(story, "nara.battles_per_mean_player_day", 2 / (5 * 0.25));
}

Test(play, a_wipe_erases_points)
{
    g_autoptr(Story) story = story_new(2);
    story_event(story, 0, "points", (GameEventRecord){ .values = { 9, 0 } });
    story_event(story, 1, "points", (GameEventRecord){ .values = { 4, 6 } });
    set_state(story, 0, STATE_WIPED);
    assert_metric(story, "nara.points_verified", 4);
    assert_metric(story, "nara.points_recovered", 6);
}

Test(devices, means_are_over_the_time_that_a_node_is_on)
{
    g_autoptr(Story) story = story_new(3);
    story->now_us = HOUR_US;
    story_sample(story, 0, 1, 10, 100);
    story_sample(story, 1, 0.25, 20, 50);
    story_sample(story, 2, 0, 0, 0);

    assert_metric(story, "channel.utilization_mean_percent", 12);
    assert_metric(story, "channel.utilization_worst_node_percent", 20);
    assert_metric(story, "battery.life_shortest_h", boards[0].battery_mah / 100);
    g_autofree char *timeline = story_table(story, "timeline.csv");
    cr_assert(strstr(timeline, "\n3600,2,12,15,20,"), "%s", timeline);
}

Test(play, a_rematch_of_the_same_number_does_not_finish_the_battle_before_it)
{
    g_autoptr(Story) story = story_new(2);
    story_event(story, 0, "result", (GameEventRecord){ 1, { 7, 1, 40, 900, 1 }, .text = "old/" });
    story->now_us = HOUR_US;
    story_event(story, 1, "battle_started", (GameEventRecord){ 0, .values = { 7, 0 } });
    story_event(story, 0, "battle_started", (GameEventRecord){ 1, .values = { 7, 1 } });
    story_event(story, 1, "result", (GameEventRecord){ 0, { 7, 0, 5, 6, 1 }, .text = "b/" });
    story_event(story, 0, "result", (GameEventRecord){ 1, { 7, 1, 6, 5, 0 }, .text = "a/" });

    assert_metric(story, "nara.battles_one_sided", 1);
    assert_metric(story, "nara.inviter_wins", 0);
    g_autofree char *battles = story_table(story, "battles.csv");
    cr_assert(
        g_str_has_suffix(battles, "exchange\n3600.000000,n-1,n-2,a/,6,b/,5,accepter,plain\n"));
}
