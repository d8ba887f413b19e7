/* Expected values are counted by hand from each story, by the rules in docs/outputs.md. */
#include "tests/analysis/story.h"

/* A text from the first node to the last in a chain of five, which the second decodes. */
static Story *direct_text_under_way(void)
{
    Story *story = story_new(5);
    story_chain(story);
    story_text(story, 0, 4);
    story_send(story, 0);
    story_arrive(story, 1, LOSS_NONE);
    return story;
}

static void assert_lost_to(Story *story, const char *metric)
{
    story_settle(story);
    assert_metric(story, "lost.text", 1);
    assert_metric(story, metric, 1);
}

static void relay(Story *story, uint32_t node)
{
    story->hops_left--;
    story_send(story, node);
}

Test(fates, a_relay_that_lost_its_copy_is_the_cause_for_those_behind_it)
{
    g_autoptr(Story) story = direct_text_under_way();
    relay(story, 1);
    story_arrive(story, 0, LOSS_HALF_DUPLEX);
    story_arrive(story, 2, LOSS_COLLISION);
    assert_lost_to(story, "lost.text.collision");
    assert_metric(story, "text.direct_delivered_percent", 0);
}

Test(fates, a_collision_at_a_bystander_that_could_not_have_relayed_is_not_the_cause)
{
    g_autoptr(Story) story = story_new(3);
    story_chain(story);
    story->hops_left = 0;
    story_text(story, 0, 2);
    story_send(story, 0);
    story_arrive(story, 1, LOSS_COLLISION);
    assert_lost_to(story, "lost.text.hop_limit");
}

Test(fates, a_broadcast_that_never_left_is_missed_for_its_senders_first_reason)
{
    g_autoptr(Story) story = story_new(5);
    story_text(story, 0, RECORD_NO_NODE);
    story_stop(story, 0, LOSS_QUEUE_FULL);
    story_stop(story, 0, LOSS_CANCELLED);
    assert_lost_to(story, "lost.text.queue_full");
    assert_metric(story, "missed.text.queue_full", 4);
}

Test(fates, a_failed_arrival_is_ignored_at_a_node_that_got_another_copy)
{
    g_autoptr(Story) story = direct_text_under_way();
    story_stop(story, 1, LOSS_QUEUE_FULL);
    story_send(story, 0);
    story_arrive(story, 1, LOSS_COLLISION);
    assert_lost_to(story, "lost.text.queue_full");
}

Test(fates, a_frame_that_a_neighbour_never_noticed_faded)
{
    g_autoptr(Story) story = direct_text_under_way();
    relay(story, 1);
    assert_lost_to(story, "lost.text.weak_signal");
}

Test(fates, a_stop_is_blamed_only_as_far_as_its_hops_would_have_gone)
{
    /* Of 3 hops, n-2 would have used the first and n-4 the last, for n-5. n-8 is heard, but deaf.
     */
    g_autoptr(Story) story = story_new(8);
    story_chain(story);
    story_links(story, 6, 1 << 5, true);
    story_text(story, 0, EVERYONE);
    story_send(story, 0);
    story_read(story, 1);
    story_stop(story, 1, LOSS_CANCELLED);
    story_settle(story);

    assert_metric(story, "missed.text.cancelled", 3);
    assert_metric(story, "missed.text.hop_limit", 2);
    assert_metric(story, "missed.text.out_of_range", 1);
}

Test(fates, a_node_that_reads_a_text_again_counts_once_and_from_its_first_reading)
{
    g_autoptr(Story) story = story_new(3);
    for (uint32_t i = 0; i < 2; i++) {
        story_text(story, 0, i ? EVERYONE : 1);
        story_send(story, 0);
        story_read(story, 1);
        story_send(story, 0);
        story_read(story, 1);
        story_settle(story);
    }
    assert_metric(story, "text.reach_percent", 50);
    assert_metric(story, "text.delay_mean_s", 0.5);
    assert_metric(story, "missed.text.out_of_range", 1);
}

Test(fates, the_destinations_own_stop_comes_first)
{
    g_autoptr(Story) story = direct_text_under_way();
    story_arrive(story, 4, LOSS_NONE);
    story_stop(story, 4, LOSS_NO_KEY_AT_RECEIVER);
    story_arrive(story, 4, LOSS_COLLISION);
    assert_lost_to(story, "lost.text.no_key_at_receiver");
}

Test(fates, a_game_message_without_a_key_is_counted_apart_and_by_name)
{
    g_autoptr(Story) story = story_new(2);
    g_autofree char *name =
        g_strdup_printf("nara.message.%s.lost_no_key", nara_core.message_names[0]);
    story_chain(story);
    story_message(story, 0, 1, TRAFFIC_MODULE, TRAFFIC_MODULE);
    story_stop(story, 0, LOSS_NO_KEY_AT_SENDER);
    story_settle(story);
    assert_metric(story, "lost.nara.no_key_at_sender", 1);
    assert_metric(story, name, 1);
    assert_metric(story, "lost.text", 0);
}

Test(fates, each_node_that_misses_a_broadcast_has_one_reason)
{
    g_autoptr(Story) story = story_new(6);
    story_text(story, 0, EVERYONE);
    story_send(story, 0);
    story_read(story, 1);
    story_arrive(story, 2, LOSS_COLLISION);
    story_arrive(story, 3, LOSS_COLLISION);
    story_send(story, 1);
    story_read(story, 2);
    story_arrive(story, 0, LOSS_COLLISION);
    story_arrive(story, 3, LOSS_WEAK_SIGNAL);
    story_arrive(story, 4, LOSS_NONE);
    story_stop(story, 4, LOSS_OTHER_CHANNEL);
    story_stop(story, 4, LOSS_HOP_LIMIT);
    story_settle(story);

    assert_metric(story, "text.reach_percent", 40);
    assert_metric(story, "text.delay_mean_s", 0.75);
    assert_metric(story, "missed.text.weak_signal", 1);
    assert_metric(story, "missed.text.other_channel", 1);
    assert_metric(story, "missed.text.out_of_range", 1);
    assert_metric(story, "missed.text.collision", 0);
    assert_metric(story, "lost.text", 0);
    assert_metric(story, "arrivals.collision", 3);
    assert_metric(story, "frames.arrivals", 7);
}

Test(fates, a_broadcast_that_never_left_is_lost_to_its_senders_stop)
{
    g_autoptr(Story) story = story_new(3);
    story_text(story, 0, EVERYONE);
    story_stop(story, 0, LOSS_DUTY_CYCLE);
    assert_lost_to(story, "lost.text.duty_cycle");
    assert_metric(story, "text.reach_percent", 0);
}

Test(fates, after_the_end_records_count_only_toward_texts)
{
    g_autoptr(Story) story = direct_text_under_way();
    story_end(story);
    story_send(story, 1);
    story_read(story, 4);
    story_settle(story);

    assert_metric(story, "text.direct_delivered_percent", 100);
    assert_metric(story, "text.frames_per_message", 2);
    assert_metric(story, "frames.sent", 1);
    assert_metric(story, "frames.arrivals", 1);
    g_autofree char *frames = story_table(story, "frames.csv");
    cr_assert(strstr(frames, "\n0.500000,n-2,1,arrival,decoded,n-1,,,,,0,,,,,,-100.00\n"));
    cr_assert(strstr(frames, "\n1.000000,n-1,1,fate,delivered,n-1,n-5,text,text,,,,,,,1,\n"));
}

Test(fates, an_acknowledgement_counts_toward_its_cause_but_is_not_a_texts_own_frame)
{
    g_autoptr(Story) story = direct_text_under_way();
    story_read(story, 4);
    story_settle(story);
    story_message(story, 4, 0, TRAFFIC_ACK, TRAFFIC_TEXT);
    story_send(story, 4);
    story_send(story, 1);
    story_settle(story);

    assert_metric(story, "airtime.text_s", 1.5);
    assert_metric(story, "airtime.cause.text.relay_s", 0.5);
    assert_metric(story, "airtime.kind.ack.first_s", 0.5);
    assert_metric(story, "text.frames_per_message", 1);
    assert_metric(story, "background.messages", 0);
}

Test(fates, a_message_from_before_the_start_uses_airtime_but_has_no_fate)
{
    g_autoptr(Story) story = story_new(2);
    story_send(story, 0);
    story_read(story, 1);
    assert_metric(story, "airtime.total_s", 0.5);
    assert_metric(story, "text.sent", 0);
    cr_assert(isnan(story_metric(story, "text.reach_percent")));
}
