#include "cli/replay_options.h"

#include "sim/scenario/quantity.h"
#include "sim/scenario/text.h"

bool option_read_node(const Scenario *scenario, const char *name, uint32_t *node, GError **error)
{
    if (!name) {
        return true;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (uint32_t index = 0; index < scenario->node_count; index++) {
        if (g_str_equal(scenario->nodes[index].name, name)) {
            *node = index;
            return true;
        }
        g_ptr_array_add(names, scenario->nodes[index].name);
    }
    g_autofree char *remedy = text_remedy(name, names);
    return bad_input(error, "there is no node %s; %s", name, remedy);
}

bool option_read_time(const Scenario *scenario, const char *option, const char *text,
                      int64_t *time_us, GError **error)
{
    if (!text) {
        return true;
    }
    const double read_us = quantity_parse_duration_us(text);
    if (!(read_us >= 0 && read_us <= scenario->duration_us)) {
        g_autofree char *duration = quantity_format_duration(scenario->duration_us);
        return bad_input(error, "%s is \"%s\"; expected a time from 0 to %s, such as 90m", option,
                         text, duration);
    }
    *time_us = read_us;
    return true;
}
