#include "inputs/scenario/mesh_digest.h"

#include "inputs/yaml/value.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

static bool is_of_mesh(const Value *value)
{
    static const char *const sections[] = { "firmware",  "origin", "propagation", "terrain",
                                            "reception", "radio",  "traffic",     "defaults",
                                            "boards",    "nodes",  "links",       NULL };
    static const char *const others[] = { "notes",           "nara",  "core", "game",
                                          "players_percent", "cheat", NULL };
    if (!value->parent->parent) {
        return g_strv_contains(sections, value->key);
    }
    /* The keys of `boards` are users' names, and not settings. */
    return !value->key || g_strcmp0(value->parent->key, "boards") == 0 ||
           !(g_strv_contains(others, value->key) || g_str_has_prefix(value->key, "owner_") ||
             g_str_has_prefix(value->key, "backhaul_"));
}

/* A sum, since neither the order of keys nor an empty section changes a mesh. */
static uint64_t hash_value(const Value *value, uint64_t path_hash)
{
    uint64_t sum = value->kind == VALUE_TEXT
                       ? XXH3_64bits_withSeed(value->text, strlen(value->text), path_hash)
                       : 0;
    for (guint i = 0; i < value_count(value); i++) {
        const Value *item = value_at(value, i);
        if (is_of_mesh(item)) {
            sum += hash_value(
                item, item->key ? XXH3_64bits_withSeed(item->key, strlen(item->key), path_hash)
                                : XXH3_64bits_withSeed("", 0, path_hash + i));
        }
    }
    return sum;
}

uint32_t mesh_digest(const Scenario *scenario)
{
    return (uint32_t)hash_value(scenario->tree, 0);
}

bool mesh_is_changed_since_calibration(const Scenario *scenario)
{
    const Calibration *calibration = &scenario->calibration;
    return !isnan(calibration->matched_percent + calibration->mesh_digest) &&
           (scenario->events->len > 0 || scenario->start != START_SETTLED ||
            mesh_digest(scenario) != calibration->mesh_digest);
}
