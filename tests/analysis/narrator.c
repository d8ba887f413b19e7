#include "analysis/narration/narrator.h"
#include "tests/analysis/story.h"

Test(narrator, a_loss_is_blamed_by_where_the_nodes_are_now)
{
    /* n-2 and n-3 both stop a message for n-4. n-3 was the nearer, but n-2 has walked past it. */
    g_autoptr(Story) story = story_new(4);
    g_autoptr(Narrator) narrator = narrator_new(story->scenario);
    const Record records[] = {
        { .node = 1, .type = RECORD_POSITION, .position = { .x_m = 2900 } },
        { .node = 0, .type = RECORD_MESSAGE, .message = { .message = 1, .to = 3 } },
        { .node = 0, .type = RECORD_FRAME, .frame = { .message = 1, .to = 3 } },
        { .node = 1, .type = RECORD_STOP, .stop = { 1, LOSS_QUEUE_FULL } },
        { .node = 2, .type = RECORD_STOP, .stop = { 1, LOSS_CANCELLED } },
        { .node = 0, .type = RECORD_MESSAGE_END, .message_end = { 1 } },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(records); i++) {
        narrator_follow(narrator, &records[i]);
    }
    g_autofree char *line = narrator_describe(narrator, &records[G_N_ELEMENTS(records) - 1]);
    cr_assert(g_str_has_suffix(line, "is lost at n-2: queue_full"), "%s", line);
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
