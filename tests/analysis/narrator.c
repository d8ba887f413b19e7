#include "analysis/narration/narrator.h"
#include "tests/analysis/story.h"

#define expect_ending(ending, ...)                                                                 \
    expect_last_line(ending, (const Record[]){ __VA_ARGS__ },                                      \
                     G_N_ELEMENTS(((const Record[]){ __VA_ARGS__ })))

static void expect_last_line(const char *ending, const Record *records, size_t count)
{
    g_autoptr(Story) story = story_new(3);
    g_autoptr(Narrator) narrator = narrator_new(story->scenario);
    for (size_t i = 0; i < count; i++) {
        narrator_follow(narrator, &records[i]);
    }
    g_autofree char *line = narrator_describe(narrator, &records[count - 1]);
    cr_expect(g_str_has_suffix(line, ending), "%s", line);
}

Test(narrator, a_broadcast_is_lost_at_the_node_that_is_nearest_now)
{
    expect_ending(
        "is lost at n-3: half_duplex",
        { .node = 2, .type = RECORD_POSITION, .position = { .x_m = 100 } },
        { .node = 0, .type = RECORD_MESSAGE, .message = { .message = 1, .to = EVERYONE } },
        { .node = 0, .type = RECORD_FRAME, .frame = { .message = 1, .to = EVERYONE } },
        { .node = 1, .type = RECORD_ARRIVAL, .arrival = { 1, .loss = LOSS_COLLISION } },
        { .node = 2, .type = RECORD_ARRIVAL, .arrival = { 1, .loss = LOSS_HALF_DUPLEX } },
        { .node = 0, .type = RECORD_MESSAGE_END, .message_end = { 1 } });
}

Test(narrator, a_message_with_no_hops_is_not_lost_at_a_bystander)
{
    expect_ending("is lost at n-3: weak_signal",
                  { .node = 0, .type = RECORD_LINKS, .links = { .hearers = { 6 } } },
                  { .node = 0, .type = RECORD_MESSAGE, .message = { .message = 1, .to = 2 } },
                  { .node = 0, .type = RECORD_FRAME, .frame = { .message = 1, .to = 2 } },
                  { .node = 1, .type = RECORD_ARRIVAL, .arrival = { .message = 1 } },
                  { .node = 1, .type = RECORD_STOP, .stop = { 1, LOSS_HOP_LIMIT } },
                  { .node = 0, .type = RECORD_MESSAGE_END, .message_end = { 1 } });
}

Test(narrator, what_the_database_takes_is_told_in_words)
{
    g_autoptr(Story) story = story_new(1);
    g_autoptr(Narrator) narrator = narrator_new(story->scenario);
    Record record = { .type = RECORD_DATABASE, .database = { .points = 12 } };
    g_autofree char *total = narrator_describe(narrator, &record);
    record.database = (DatabaseRecord){ .score = 45, .puzzle = 1, .vx = -100, .vy = -230 };
    g_autofree char *shot = narrator_describe(narrator, &record);

    cr_assert(g_str_has_suffix(total, "n-1  the database takes its total of 12 points"));
    cr_assert(g_str_has_suffix(shot, "its shot (-100, -230) at puzzle 1, for 45"));
}
