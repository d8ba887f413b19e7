#include "analysis/nara/cores.h"

Cores *cores_new(const Scenario *scenario)
{
    Cores *cores = g_new0(Cores, 1);
    GPtrArray *tables = g_ptr_array_new();
    cores->of_node = g_new(uint32_t, scenario->node_count);
    for (uint32_t node = 0; node < scenario->node_count; node++) {
        const NaraCore *core = scenario->nodes[node].group->core;
        guint index = tables->len;
        if (!g_ptr_array_find(tables, core, &index)) {
            g_ptr_array_add(tables, (void *)core);
        }
        cores->of_node[node] = index;
    }
    cores->count = tables->len;
    cores->tables = (const NaraCore **)g_ptr_array_free(tables, FALSE);
    return cores;
}

void cores_free(Cores *cores)
{
    g_free(cores->tables);
    g_free(cores->of_node);
    g_free(cores);
}

static void add_name(GPtrArray *names, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
        g_ptr_array_add(names, (void *)name);
    }
}

void cores_add_message_names(const Cores *cores, GPtrArray *names)
{
    for (uint32_t core = 0; core < cores->count; core++) {
        for (size_t i = 0; i < cores->tables[core]->message_count; i++) {
            add_name(names, cores->tables[core]->message_names[i]);
        }
    }
}

void cores_add_event_names(const Cores *cores, GPtrArray *names)
{
    for (uint32_t core = 0; core < cores->count; core++) {
        for (size_t i = 0; i < cores->tables[core]->event_count; i++) {
            add_name(names, cores->tables[core]->events[i].name);
        }
    }
}

const char *core_message_name(const Scenario *scenario, uint32_t origin, uint8_t game_message)
{
    return scenario->nodes[origin].group->core->message_names[game_message];
}
