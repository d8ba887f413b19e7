#include "tests/analysis/story.h"

Test(details, the_map_has_the_links_that_worked_both_ways_at_the_start)
{
    g_autoptr(Story) story = story_new(4);
    story_links(story, 0, 1 << 1 | 1 << 2, true); /* Node 2 hears it, but cannot answer. */
    story_links(story, 1, 1 << 0 | 1 << 3, true);
    story_links(story, 2, 0, true);
    story_links(story, 3, 1 << 1, false);
    story->now_us = HOUR_US;
    story_links(story, 2, 1 << 0, true);
    story_links(story, 3, 0, false);

    const char *bulk = story_finish(story)->parts.bulk;
    cr_assert(strstr(bulk, "\"links\":[0,1,1,3]"), "%s", bulk);
}
