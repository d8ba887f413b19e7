/* Takes parts out of a case for as long as it still fails: first in large chunks, then singly. */
#include "experiments/hunt/hunt.h"
#include "experiments/hunt/hunt_case.h"
#include "inputs/text/quantity.h"
#include "inputs/yaml/yaml_tree.h"
#include "models/units.h"

#include <inttypes.h>

/* Taking a node out changes everyone's random draws, so that is tried on several seeds. */
#define NODE_SEEDS 6
#define CROWD_NODES 5
#define CROWD_SEEDS 24

typedef void ListParts(Value *root, const Breach *breach, GPtrArray *parts);

typedef struct {
    Failure *failure;
    unsigned jobs;
    ListParts *list;
    guint first; /* Of the parts that have not been tried at this size of chunk. */
    guint chunk;
    guint seeds;
} Shrinker;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

static Value *parse(const char *yaml, Arena *arena)
{
    return yaml_tree_parse(yaml, strlen(yaml), (Origin){ arena, "case", 0, BY_SCENARIO }, NULL);
}

static void list_bystanders(Value *root, const Breach *breach, GPtrArray *parts)
{
    const Value *nodes = value_get(root, "nodes");
    for (guint i = 0; i < value_count(nodes); i++) {
        if (i != breach->node && i != breach->peer) {
            g_ptr_array_add(parts, value_at(nodes, i));
        }
    }
}

static void list_events(Value *root, G_GNUC_UNUSED const Breach *breach, GPtrArray *parts)
{
    const Value *events = value_get(root, "events");
    for (guint i = 0; i < value_count(events); i++) {
        g_ptr_array_add(parts, value_at(events, i));
    }
}

/* Without any of these the case would be longer to run, or harder to read. */
static bool is_kept(const Value *value)
{
    static const char *const kept[] = { "name", "seed",  "duration", "at",   "do",
                                        "core", "nodes", "events",   "nara", NULL };
    return value->key && g_strv_contains(kept, value->key);
}

/* Keys, and the items of lists of names. A section counts as one part. */
static void list_details(Value *parent, const Breach *breach, GPtrArray *parts)
{
    for (guint i = 0; i < value_count(parent); i++) {
        Value *value = value_at(parent, i);
        const bool is_entry = !value->key && value->kind == VALUE_MAP;
        if (!is_kept(value) && !is_entry) {
            g_ptr_array_add(parts, value);
        } else if (is_entry || g_strcmp0(value->key, "nodes") == 0 ||
                   g_strcmp0(value->key, "events") == 0) {
            list_details(value, breach, parts);
        }
    }
}

static char *make_smaller(const void *context, size_t index, G_GNUC_UNUSED GError **error)
{
    const Shrinker *shrinker = context;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    Value *root = parse(shrinker->failure->yaml, arena);
    shrinker->list(root, &shrinker->failure->breach, parts);
    const guint first = shrinker->first + index / shrinker->seeds * shrinker->chunk;
    for (guint i = first; i < MIN(first + shrinker->chunk, parts->len); i++) {
        case_remove(parts->pdata[i]);
    }
    const uint64_t seed = g_ascii_strtoull(value_get(root, "seed")->text, NULL, 10);
    g_autofree char *next = g_strdup_printf("%" PRIu64, seed + index % shrinker->seeds);
    value_set_text(value_get(root, "seed"), next);
    return yaml_tree_write(root);
}

/* Also plans how many seeds each chunk gets. */
static guint count_parts(Shrinker *shrinker)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    Value *root = parse(shrinker->failure->yaml, arena);
    shrinker->list(root, &shrinker->failure->breach, parts);
    const bool is_crowded = value_count(value_get(root, "nodes")) > CROWD_NODES;
    shrinker->seeds = shrinker->list != list_bystanders ? 1 : is_crowded ? CROWD_SEEDS : NODE_SEEDS;
    return parts->len;
}

/* Adopts the first of the cases that fails as before, and sets `index` to its place, or past all.
 */
static bool adopt(Failure *failure, Cases cases, size_t *index, GError **error)
{
    Failure smaller = { 0 };
    cases.invariant = failure->breach.invariant;
    if (!hunt_cases(&cases, &smaller, error)) {
        return false;
    }
    *index = smaller.index;
    if (smaller.yaml) {
        g_free(failure->yaml);
        failure->yaml = smaller.yaml;
        failure->breach = smaller.breach;
    }
    return true;
}

static bool remove_chunks(Shrinker *shrinker, GError **error)
{
    shrinker->first = 0;
    for (guint count; (count = count_parts(shrinker)) > shrinker->first;) {
        const size_t chunks = (count - shrinker->first + shrinker->chunk - 1) / shrinker->chunk;
        const Cases cases = { chunks * shrinker->seeds, shrinker->jobs, shrinker, make_smaller,
                              NULL };
        size_t index = 0;
        if (!adopt(shrinker->failure, cases, &index, error)) {
            return false;
        }
        shrinker->first += index / shrinker->seeds * shrinker->chunk;
    }
    return true;
}

static bool remove_parts(Failure *failure, unsigned jobs, ListParts *list, GError **error)
{
    Shrinker shrinker = { .failure = failure, .jobs = jobs, .list = list };
    shrinker.chunk = list == list_details ? 1 : count_parts(&shrinker);
    while (shrinker.chunk > 0) {
        if (!remove_chunks(&shrinker, error)) {
            return false;
        }
        shrinker.chunk = MIN(shrinker.chunk / 2, count_parts(&shrinker));
    }
    return true;
}

static char *make_shorter(const void *context, G_GNUC_UNUSED size_t index,
                          G_GNUC_UNUSED GError **error)
{
    const Failure *failure = context;
    g_autoptr(Arena) arena = arena_new();
    Value *root = parse(failure->yaml, arena);
    const int64_t end_us = ((failure->breach.time_us - 1) / MINUTE_US + 1) * MINUTE_US;
    g_autofree char *duration = quantity_format_duration((double)end_us);
    value_set_text(value_ensure(root, "duration", VALUE_TEXT), duration);
    return yaml_tree_write(root);
}

static bool remove_all(Failure *failure, unsigned jobs, GError **error)
{
    size_t before = SIZE_MAX;
    while (strlen(failure->yaml) < before) {
        before = strlen(failure->yaml);
        if (!remove_parts(failure, jobs, list_bystanders, error) ||
            !remove_parts(failure, jobs, list_events, error) ||
            !remove_parts(failure, jobs, list_details, error)) {
            return false;
        }
    }
    return true;
}

/* The run is cut short last, since other seeds may need its whole length to fail. */
bool hunt_shrink(Failure *failure, unsigned jobs, GError **error)
{
    size_t index = 0;
    return remove_all(failure, jobs, error) &&
           adopt(failure, (Cases){ 1, jobs, failure, make_shorter, NULL }, &index, error);
}
