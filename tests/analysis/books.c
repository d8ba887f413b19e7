#include "analysis/metrics/books.h"

#include "tests/analysis/story.h"

/* The books of a text that one of two others read, with one figure changed. */
static void expect_refused(const char *name, double value, const char *reason)
{
    g_autoptr(Story) story = story_new(3);
    story_text(story, 0, EVERYONE);
    story_send(story, 0);
    story_read(story, 1);
    story_settle(story);
    Summary *summary = story_finish(story)->summary;
    cr_assert(books_check(summary, NULL));

    g_autoptr(GError) error = NULL;
    summary_set(summary, value, "%s", name);
    cr_assert_not(books_check(summary, &error), "%s may be %g", name, value);
    cr_expect(strstr(error->message, reason), "%s", error->message);
}

Test(books, a_figure_that_cannot_be_true_is_named)
{
    expect_refused("text.reach_percent", 102.42, "text.reach_percent is 102.42, and a share");
    expect_refused("battery.empty_percent", -1, "battery.empty_percent is -1, and cannot");
    expect_refused("nara.hashes", 0x1p64, "a count has wrapped");
    expect_refused("missed.text.out_of_range", 4294967295, "missed.text.* is 4294967295, but");
    expect_refused("missed.text.out_of_range", 0, "missed.text.* is 0, but");
    expect_refused("missed.other.collision", 4294967295, "missed.other.* is 4294967295, but");
    expect_refused("lost.text.collision", 1, "lost.text.* is 1, but lost.text is 0");
    expect_refused("airtime.total_s", 0.6, "airtime.cause.* is 0.5, but airtime.total_s is 0.6");
    expect_refused("frames.retries", 2, "frames.retries is 2, but frames.sent is 1");
}

Test(books, a_run_whose_records_do_not_add_up_gives_an_error_and_no_figures)
{
    /* Its own sender reads a broadcast, which makes two readers of the one other node. */
    g_autoptr(Story) story = story_new(2);
    story_text(story, 0, EVERYONE);
    story_send(story, 0);
    story_read(story, 0);
    story_read(story, 1);
    story_settle(story);
    story_end(story);

    g_autoptr(GError) error = NULL;
    cr_assert_null(analysis_finish(story->analysis, 0, &error));
    cr_assert(strstr(error->message, "do not add up, so none is given: text.reach_percent is 200"));
}
