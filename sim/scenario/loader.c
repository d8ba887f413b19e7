#include "sim/scenario/loader.h"

#include "sim/scenario/text.h"

void loader_note(Loader *loader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *printable = text_printable(note);
    if (!g_hash_table_contains(loader->noted, printable)) {
        g_hash_table_add(loader->noted, printable);
        g_ptr_array_add(loader->scenario->notes, g_steal_pointer(&printable));
    }
}

bool loader_read_section(Loader *loader, Value *map, const Setting *table, void *target,
                         GError **error)
{
    return !map || (tables_check_keys(map, TABLES(table), error) &&
                    settings_read(table, map, loader->scenario->firmware, target, error));
}

bool loader_require(const Value *map, const char *key, const char *example, GError **error)
{
    return value_get(map, key) ||
           VALUE_FAIL(map, error, "%s is missing; add it, as in %s: %s", key, key, example);
}

const char *loader_path(const Value *value, GError **error)
{
    if (!*value->text) {
        value_set_error(value, error, "expected the path of a file");
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(value->origin.source);
    if (value->origin.authority == BY_COMMAND_LINE || g_path_is_absolute(value->text) ||
        g_str_equal(folder, ".")) {
        return value->text;
    }
    return arena_keep(value->origin.arena, g_build_filename(folder, value->text, NULL));
}

bool loader_count_expanded(size_t *total, size_t count, const Value *value, GError **error)
{
    *total += count;
    return *total <= EXPANDED_MAX ||
           VALUE_FAIL(value, error,
                      "with groups expanded, these pass the limit of %d; name fewer nodes",
                      EXPANDED_MAX);
}
