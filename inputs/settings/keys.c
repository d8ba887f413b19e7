/* Refuses unknown keys, and works out what was meant. */
#include "inputs/settings/tables.h"
#include "inputs/text/text.h"

#include <string.h>

/* Where a key belongs that is right but stands in the wrong place, or NULL. */
static const char *home_of(const char *key)
{
    static const struct {
        const Setting *table;
        const char *home;
    } homes[] = {
        { radio_settings, "under radio" },
        { traffic_settings, "under traffic" },
        { propagation_settings, "under propagation" },
        { log_distance_settings, "under propagation" },
        { reception_settings, "under reception" },
        { group_settings, "under defaults or in an entry under nodes" },
        { board_settings, "under defaults, in a board or in an entry under nodes" },
        { entry_settings, "in an entry under nodes" },
        { limit_settings, "under limits" },
        { import_settings, "under import" },
        { group_sections, "at the top level or in an entry under nodes" },
        { run_settings, "at the top level" },
        { scenario_parts, "at the top level" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++) {
        if (setting_find(homes[i].table, key)) {
            return homes[i].home;
        }
    }
    for (size_t i = 0; i < nara_core.setting_count; i++) {
        if (text_same_word(nara_core.settings[i].name, key)) {
            return "under nara, for the built-in core";
        }
    }
    return NULL;
}

static bool refuse_key(const Value *member, const Setting *const *tables, GError **error)
{
    if (member->kind == VALUE_EMPTY && g_ascii_isdigit(*member->key)) {
        return VALUE_FAIL(member, error,
                          "a comma ends the value before this; decimals take a point, as in 1.5");
    }
    if (strchr(member->key, ':')) {
        return VALUE_FAIL(member, error, "unknown key; put a space after the colon");
    }
    if (strchr(member->key, '.')) {
        return VALUE_FAIL(member, error,
                          "unknown key; in a file, a.b: 1 is written as a: { b: 1 }");
    }
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (; *tables; tables++) {
        for (const Setting *row = *tables; row->key; row++) {
            g_ptr_array_add(keys, (char *)row->key);
        }
    }
    const char *home = home_of(member->key);
    const char *nearest = text_nearest(member->key, keys);
    if (home && nearest) {
        return VALUE_FAIL(member, error, "unknown key here; did you mean %s? %s belongs %s",
                          nearest, member->key, home);
    }
    if (home) {
        return VALUE_FAIL(member, error, "unknown key here; it belongs %s", home);
    }
    g_autofree char *remedy = text_remedy(member->key, keys);
    return VALUE_FAIL(member, error, "unknown key; %s", remedy);
}

/* Its place among the rows of all the tables, or -1. Respells the key. */
static int find_row(Value *member, const Setting *const *tables)
{
    for (int index = 0; *tables; tables++) {
        for (const Setting *row = *tables; row->key; row++, index++) {
            if (text_same_word(row->key, member->key)) {
                member->key = row->key;
                return index;
            }
        }
    }
    return -1;
}

static int compare_rows(const void *a, const void *b, void *tables)
{
    return find_row(*(Value *const *)a, tables) - find_row(*(Value *const *)b, tables);
}

bool tables_check_keys(Value *map, const Setting *const *tables, GError **error)
{
    if (!value_expect(map, VALUE_MAP, "{ key: value }", error)) {
        return false;
    }
    bool is_in_order = true;
    int previous = -1;
    for (guint i = 0; i < value_count(map); i++) {
        const int row = find_row(value_at(map, i), tables);
        if (row < 0) {
            return refuse_key(value_at(map, i), tables, error);
        }
        is_in_order = is_in_order && row > previous;
        previous = row;
    }
    if (!is_in_order) {
        g_ptr_array_sort_with_data(map->items, compare_rows, (void *)tables);
    }
    return true;
}
