#include "inputs/scenario/scenario.h"

#include "inputs/yaml/value.h"

const char *const action_names[ACTION_COUNT + 1] = {
    "power-off", "power-on", "reboot", "wipe",          "factory-reset",
    "traffic",   "noise",    "loss",   "text",          "partition",
    "repeat",    "delay",    "tear",   "backhaul-down", "backhaul-up",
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
