#include "inputs/scenario/scenario.h"

#include "inputs/yaml/value.h"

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

bool scenario_draws_layout(const Scenario *scenario)
{
    const Value *entries = value_get(scenario->tree, "nodes");
    bool is_drawn = scenario->propagation.shadowing_db > 0 || scenario->has_imported_nodes;
    for (guint i = 0; i < value_count(entries); i++) {
        is_drawn |=
            value_get(value_at(entries, i), "area") || value_get(value_at(entries, i), "radius");
    }
    return is_drawn;
}

uint32_t node_group_setting(const NodeGroup *group, const char *name)
{
    for (size_t i = 0; i < group->core->setting_count; i++) {
        if (g_str_equal(group->core->settings[i].name, name)) {
            return group->nara[i];
        }
    }
    return 0;
}
