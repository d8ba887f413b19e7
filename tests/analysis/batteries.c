#include "tests/analysis/story.h"

static void set_state(Story *story, double at_h, uint32_t node, NodeState state)
{
    story->now_us = (int64_t)(at_h * HOUR_US);
    story_add(story, node, RECORD_STATE, (Record){ .state = { state } });
}

Test(batteries, time_empty_runs_from_each_shutdown_to_the_next_start_or_the_end)
{
    g_autoptr(Story) story = story_new(4);
    set_state(story, 0.5, 3, STATE_OFF);
    set_state(story, 1, 0, STATE_BATTERY_EMPTY);
    set_state(story, 1.5, 0, STATE_ON);
    set_state(story, 2, 1, STATE_BATTERY_EMPTY);
    set_state(story, 2.5, 3, STATE_ON);
    set_state(story, 3, 0, STATE_BATTERY_EMPTY);
    set_state(story, 3.5, 2, STATE_BATTERY_EMPTY);

    /* They first ran out after 1, 2 and 3.5 h, and were empty for 1.5, 2 and 0.5 of 16 h in all. */
    assert_metric(story, "battery.ran_out", 3);
    assert_metric(story, "battery.empty_after_h", 2);
    assert_metric(story, "battery.empty_percent", 25);
}

Test(batteries, there_is_no_time_of_running_out_if_none_did)
{
    g_autoptr(Story) story = story_new(2);
    set_state(story, 1, 0, STATE_OFF);
    cr_assert(isnan(story_metric(story, "battery.empty_after_h")));
    assert_metric(story, "battery.empty_percent", 0);
}
