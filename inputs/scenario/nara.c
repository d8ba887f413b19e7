#include "inputs/scenario/nara.h"

#include "inputs/scenario/scenario.h"

const char *const cheat_names[CHEAT_COUNT + 1] = {
    [CHEAT_NONE] = "none",
    [CHEAT_FALSE_COUNTER] = "false-counter",
    [CHEAT_REPLAY] = "replay",
    [CHEAT_INFLATE] = "inflate",
    [CHEAT_FALSE_SHOT] = "false-shot",
    [CHEAT_FLOOD] = "flood",
    [CHEAT_GARBLE] = "garble",
    [CHEAT_GRIND] = "grind",
    [CHEAT_FALSE_GIVE_UP] = "false-give-up",
    [CHEAT_WALK_AWAY] = "walk-away",
};

uint32_t node_group_setting(const NodeGroup *group, const char *name)
{
    for (size_t i = 0; i < group->core->setting_count; i++) {
        if (g_str_equal(group->core->settings[i].name, name)) {
            return group->nara[i];
        }
    }
    return 0;
}
