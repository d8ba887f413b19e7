/* Brings node files into the tree, and settles where they and the scenario disagree. */
#include "sim/scenario/loader.h"
#include "sim/scenario/node_file.h"

static bool import_file(Loader *loader, Value *entry, Value *file_key, GError **error)
{
    const char *path = loader_path(file_key, error);
    if (!path) {
        return false;
    }
    const Origin origin = { loader->arena, path, 0, BY_NODE_FILE };
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    NodeFile file = { .prefix = value_name(entry) ? value_name(entry) : "",
                      .nodes = value_put(entry, "imported", value_new(VALUE_LIST, origin)),
                      .notes = notes };
    if (!meshtasticator_read(origin, &file, error)) {
        if (file_key->origin.line) {
            g_autofree char *place = value_place(file_key);
            g_prefix_error(error, "%s: ", place);
        }
        return false;
    }
    value_remove(file_key);
    if (file.origin && !value_get(entry, "origin")) {
        value_add(entry, "origin", file.origin);
    }

    ImportCounts *counts = &loader->scenario->imported;
    counts->read += file.read_count;
    counts->positioned += file.positioned_count;
    counts->used += value_count(file.nodes);
    if (counts->used > NODES_MAX) {
        return VALUE_FAIL(entry, error, "more nodes than the limit of %d", NODES_MAX);
    }
    /* Notes may reach a run folder, which holds no paths. */
    g_autofree char *name = g_path_get_basename(path);
    if (file.positioned_count < file.read_count) {
        loader_note(loader, "%s: %u of %u nodes have no position and are left out", name,
                    file.read_count - file.positioned_count, file.read_count);
    }
    for (guint i = 0; i < notes->len; i++) {
        loader_note(loader, "%s: %s", name, (const char *)notes->pdata[i]);
    }
    return true;
}

bool import_node_files(Loader *loader, GError **error)
{
    const Value *entries = value_get(loader->root, "nodes");
    uint32_t unnamed = 0;
    for (guint i = 0; i < value_count(entries); i++) {
        Value *entry = value_at(entries, i);
        if (entry->kind == VALUE_MAP && !value_get(entry, "name")) {
            g_autofree char *name = ++unnamed > 1 ? g_strdup_printf("node%u", unnamed) : NULL;
            value_add(entry, "name", value_new_text(name ? name : "node", entry->origin));
        }
        Value *file_key = value_get(entry, "file");
        if (file_key && !import_file(loader, entry, file_key, error)) {
            return false;
        }
    }
    return true;
}

static void give_way(Loader *loader, Value *map, const char *section, const GroupSpec *entry)
{
    for (guint i = value_count(map); i-- > 0;) {
        Value *own = value_at(map, i);
        if (own->kind == VALUE_MAP) {
            give_way(loader, own, own->key, entry);
            if (!value_count(own)) {
                value_remove(own);
            }
            continue;
        }
        const Value *rival = groups_find(entry, section, own->key);
        if (!rival || own->kind != VALUE_TEXT ||
            (!section && setting_find(node_identity, own->key))) {
            continue;
        }
        if (g_str_equal(own->text, rival->text)) {
            if (own->origin.authority == BY_NODE_FILE) {
                value_remove(own);
            }
        } else if (rival->origin.authority > own->origin.authority) {
            const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(loader->overruled, rival));
            g_hash_table_insert(loader->overruled, (Value *)rival, GUINT_TO_POINTER(count + 1));
            value_remove(own);
        }
    }
}

void import_give_way(Loader *loader, Value *node, const GroupSpec *entry)
{
    give_way(loader, node, NULL, entry);
}

void import_note_overruled(Loader *loader, const Value *value)
{
    const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(loader->overruled, value));
    if (count) {
        g_autofree char *path = value_path(value);
        loader_note(loader, "%s is set to %s, which replaces the node file's value for %u node%s",
                    path, value->text, count, count == 1 ? "" : "s");
    }
    for (guint i = 0; i < value_count(value); i++) {
        import_note_overruled(loader, value_at(value, i));
    }
}
