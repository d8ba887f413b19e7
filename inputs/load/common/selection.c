#include "inputs/load/common/selection.h"

#include "inputs/text/text.h"
#include "models/random.h"

#include <math.h>

typedef struct {
    const char *name;
    uint32_t first;
    uint32_t count;
    const Value *source;
} Named;

typedef struct {
    uint64_t lot;
    uint32_t node;
} Ticket;

bool selection_is_all(const char *name)
{
    return g_ascii_strcasecmp(name, "all") == 0;
}

/* No name holds a control character, so this is no name's case-folded key. */
static char *exact_key(const char *name)
{
    return g_strconcat("\n", name, NULL);
}

static bool is_imported(const Value *source)
{
    return g_strcmp0(source->parent->key, "imported") == 0;
}

bool selection_name(Loader *loader, const char *name, uint32_t first, uint32_t count,
                    const Value *source, GError **error)
{
    if (selection_is_all(name)) {
        return VALUE_FAIL(source, error, "the name all stands for every node; choose another");
    }
    char *folded = arena_keep(loader->arena, text_fold_name(name));
    char *exact = arena_keep(loader->arena, exact_key(name));
    const Named *namesake = g_hash_table_lookup(loader->names, folded);
    /* Real nodes keep their names, which may differ only in letter case. */
    const Named *earlier = namesake && (is_imported(source) || is_imported(namesake->source))
                               ? g_hash_table_lookup(loader->names, exact)
                               : namesake;
    if (earlier) {
        g_autofree char *place = value_place(earlier->source);
        return VALUE_FAIL(source, error, "the name %s is taken at %s; choose another", name, place);
    }
    const Named named = { name, first, count, source };
    Named *kept = arena_keep(loader->arena, g_memdup2(&named, sizeof named));
    g_hash_table_insert(loader->names, exact, kept);
    if (!namesake) {
        g_hash_table_insert(loader->names, folded, kept);
    }
    return true;
}

static bool refuse_name(const Loader *loader, const Value *value, GError **error)
{
    const Value *entries = value_get(loader->root, "nodes");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, "all");
    for (guint i = 0; i < value_count(entries); i++) {
        g_ptr_array_add(names, (char *)value_name(value_at(entries, i)));
    }
    g_autofree char *remedy = text_remedy(value->text, names);
    return VALUE_FAIL(value, error, "no group or node is called \"%.60s\"; %s", value->text,
                      remedy);
}

static bool add_named(const Loader *loader, Value *value, GArray *nodes, GError **error)
{
    if (value->kind != VALUE_TEXT) {
        return VALUE_FAIL(value, error, "expected a group, a node, a list of them, or all");
    }
    const Named everyone = { .name = "all", .count = loader->scenario->node_count };
    g_autofree char *folded = text_fold_name(value->text);
    g_autofree char *exact = exact_key(value->text);
    const Named *named =
        selection_is_all(folded) ? &everyone : g_hash_table_lookup(loader->names, exact);
    named = named ? named : g_hash_table_lookup(loader->names, folded);
    if (!named) {
        return refuse_name(loader, value, error);
    }
    value_set_text(value, named->name);
    size_t total = nodes->len;
    g_array_set_size(nodes, total + named->count);
    for (uint32_t i = 0; i < named->count; i++) {
        g_array_index(nodes, uint32_t, total + i) = named->first + i;
    }
    return loader_count_expanded(&total, named->count, value, error);
}

static int compare_indexes(const void *a, const void *b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

GArray *selection_read(Loader *loader, Value *value, GError **error)
{
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    if (value->kind != VALUE_LIST) {
        return add_named(loader, value, nodes, error) ? g_steal_pointer(&nodes) : NULL;
    }
    for (guint i = 0; i < value_count(value); i++) {
        if (!add_named(loader, value_at(value, i), nodes, error)) {
            return NULL;
        }
    }
    g_array_sort(nodes, compare_indexes);
    guint kept = 0;
    for (guint i = 0; i < nodes->len; i++) {
        const uint32_t node = g_array_index(nodes, uint32_t, i);
        if (kept == 0 || node != g_array_index(nodes, uint32_t, kept - 1)) {
            g_array_index(nodes, uint32_t, kept++) = node;
        }
    }
    return g_array_set_size(g_steal_pointer(&nodes), kept);
}

static int compare_lots(const void *first, const void *second)
{
    const Ticket *a = first;
    const Ticket *b = second;
    return (a->lot > b->lot) - (a->lot < b->lot);
}

void selection_keep_share(const Loader *loader, GArray *nodes, double percent, const char *purpose)
{
    const Scenario *scenario = loader->scenario;
    const guint share = lround(nodes->len * percent / 100);
    if (share == nodes->len) {
        return;
    }
    g_autoptr(GArray) tickets = g_array_new(FALSE, FALSE, sizeof(Ticket));
    for (guint i = 0; i < nodes->len; i++) {
        const uint32_t node = g_array_index(nodes, uint32_t, i);
        Random random = random_stream(scenario->seed, scenario->nodes[node].number, purpose);
        const Ticket ticket = { random_bits(&random), node };
        g_array_append_val(tickets, ticket);
    }
    g_array_sort(tickets, compare_lots);
    g_array_set_size(nodes, share);
    for (guint i = 0; i < share; i++) {
        g_array_index(nodes, uint32_t, i) = g_array_index(tickets, Ticket, i).node;
    }
    g_array_sort(nodes, compare_indexes);
}
