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
