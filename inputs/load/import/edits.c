#include "inputs/load/import/edits.h"

#include "inputs/text/text.h"

#define EXAMPLE "{ name: Hill, at: [57.7012N, 11.9034E], height: 20m }"

/* From each imported node's name, its id, and its case-folded name if that is free. */
static GHashTable *index_nodes(const Value *entries, GPtrArray *names)
{
    GHashTable *nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < value_count(entries); i++) {
        const Value *imported = value_get(value_at(entries, i), "imported");
        for (guint j = 0; j < value_count(imported); j++) {
            Value *node = value_at(imported, j);
            const Value *id = value_get(node, "id");
            if (value_name(node)) {
                g_hash_table_insert(nodes, g_strdup(value_name(node)), node);
                g_ptr_array_add(names, (char *)value_name(node));
            }
            if (id) {
                g_hash_table_insert(nodes, text_fold_name(id->text), node);
            }
        }
    }
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *folded = text_fold_name(names->pdata[i]);
        if (!g_hash_table_contains(nodes, folded)) {
            g_hash_table_insert(nodes, g_strdup(folded),
                                g_hash_table_lookup(nodes, names->pdata[i]));
        }
    }
    return nodes;
}

/* What --set has said about the node stays. */
static void merge(Value *target, const Value *changes)
{
    for (guint i = 0; i < value_count(changes); i++) {
        Value *change = value_at(changes, i);
        Value *earlier = value_get(target, change->key);
        const bool is_place = text_same_word(change->key, "at");
        if (earlier && !is_place && earlier->kind == VALUE_MAP && change->kind == VALUE_MAP) {
            merge(earlier, change);
        } else if (!earlier || earlier->origin.authority <= change->origin.authority) {
            if (is_place) {
                value_remove(value_get(target, "precision_bits"));
            }
            value_put(target, change->key, change);
        }
    }
}

bool edits_apply(Loader *loader, GError **error)
{
    Value *edits = value_get(loader->root, "edit");
    if (!edits || !value_expect(edits, VALUE_LIST, "[" EXAMPLE "]", error)) {
        return !edits;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) nodes = index_nodes(value_get(loader->root, "nodes"), names);
    for (guint i = 0; i < value_count(edits); i++) {
        Value *edit = value_at(edits, i);
        if (!value_name(edit)) {
            return VALUE_FAIL(edit, error, "expected a name and what changes, as in " EXAMPLE);
        }
        g_autofree char *key = text_fold_name(value_name(edit));
        Value *node = g_hash_table_lookup(nodes, value_name(edit));
        node = node ? node : g_hash_table_lookup(nodes, key);
        if (!node) {
            const char *nearest = text_nearest(key, names);
            return VALUE_FAIL(edit, error, "no imported node has this name or id; %s%s%s",
                              nearest ? "did you mean " : "a new node goes under nodes",
                              nearest ? nearest : "", nearest ? "?" : "");
        }
        value_remove(value_get(edit, "name"));
        merge(node, edit);
    }
    value_remove(edits);
    return true;
}
