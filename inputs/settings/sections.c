#include "inputs/settings/sections.h"

#include "inputs/settings/tables.h"

GPtrArray *section_tables(const Section *section, Arena *arena)
{
    GPtrArray *tables = g_ptr_array_new();
    if (section->make_table) {
        g_ptr_array_add(tables, (void *)section->make_table(arena));
    }
    for (const Setting *const *table = section->tables; table && *table; table++) {
        g_ptr_array_add(tables, (void *)*table);
    }
    for (size_t i = 0; i < section->variant_count; i++) {
        if (section->variants[i]) {
            g_ptr_array_add(tables, (void *)section->variants[i]);
        }
    }
    return tables;
}

static void collect(const Section *section, Arena *arena, GPtrArray *sections)
{
    if (!section || g_ptr_array_find(sections, section, NULL)) {
        return;
    }
    g_ptr_array_add(sections, (void *)section);
    g_autoptr(GPtrArray) tables = section_tables(section, arena);
    for (guint i = 0; i < tables->len; i++) {
        for (const Setting *row = tables->pdata[i]; row->key; row++) {
            collect(row->section, arena, sections);
        }
    }
}

GPtrArray *sections_list(Arena *arena)
{
    GPtrArray *sections = g_ptr_array_new();
    collect(&scenario_section, arena, sections);
    return sections;
}
