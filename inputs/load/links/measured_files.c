#include "inputs/load/links/measured_files.h"

#include "inputs/node_lists/json_failure.h"
#include "inputs/node_lists/node_list.h"
#include "inputs/node_lists/potato.h"
#include "inputs/text/quantity.h"
#include "inputs/text/text.h"
#include "inputs/yaml/file.h"

#include <jansson.h>

static Value *new_entry(const char *from, const char *to, const char *snr, Origin origin)
{
    Value *entry = value_new(VALUE_MAP, origin);
    value_add(entry, "from", value_new_text(from, origin));
    value_add(entry, "to", value_new_text(to, origin));
    value_add(entry, "snr_db", value_new_text(snr, origin));
    return entry;
}

/* Before the others, so that what the scenario states wins. */
static void put_first(Value *links, const Value *entries)
{
    g_autoptr(GPtrArray) others = g_ptr_array_copy(links->items, NULL, NULL);
    g_ptr_array_set_size(links->items, 0);
    for (guint i = 0; i < value_count(entries); i++) {
        value_add(links, NULL, value_at(entries, i));
    }
    g_ptr_array_extend(links->items, others, NULL, NULL);
}

static void note_left_out(Loader *loader, const char *path, size_t total, const Value *kept)
{
    g_autofree char *name = g_path_get_basename(path);
    if (value_count(kept) < total) {
        loader_note(loader,
                    "%s: %zu of its %zu measured links are left out, for an end that is not among "
                    "the nodes or for want of an SNR",
                    name, total - value_count(kept), total);
    }
}

static bool check_count(const Value *blamed, size_t count, GError **error)
{
    return count <= MEASURED_MAX ||
           VALUE_FAIL(blamed, error, "more measured links than the limit of %d", MEASURED_MAX);
}

/* Meshtasticator's, whose nodes are named by their entry and their keys. */
static bool take_observations(Loader *loader, const Value *observations, const char *prefix,
                              Value *entries, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < loader->scenario->node_count; i++) {
        g_hash_table_add(names, loader->scenario->nodes[i].name);
    }
    Value *kept = value_new(VALUE_LIST, observations->origin);
    for (guint i = 0; i < value_count(observations); i++) {
        const Value *one = value_at(observations, i);
        const Value *parts[] = { value_get(one, "from"), value_get(one, "to"),
                                 value_get(one, "snr") };
        const Value *last = value_count(one) ? value_at(one, value_count(one) - 1) : NULL;
        /* A decimal comma leaves its digits behind as a key. */
        if (!last || !parts[0] || !parts[1] || !parts[2] || g_ascii_isdigit(*last->key)) {
            return VALUE_FAIL(one, error, "expected a link such as { from: 0, to: 6, snr: -4.5 }");
        }
        g_autofree char *from = g_strdup_printf("%s-%s", prefix, parts[0]->text);
        g_autofree char *to = g_strdup_printf("%s-%s", prefix, parts[1]->text);
        if (g_hash_table_contains(names, from) && g_hash_table_contains(names, to) &&
            !g_str_equal(from, to) && parts[2]->kind != VALUE_EMPTY) {
            value_add(kept, NULL, new_entry(from, to, parts[2]->text, one->origin));
        }
    }
    note_left_out(loader, observations->origin.source, value_count(observations), kept);
    put_first(entries, kept);
    return check_count(observations, value_count(observations), error);
}

static const char *name_of(GHashTable *names, const json_t *link, const char *key)
{
    const json_t *id = json_object_get(link, key);
    const uint32_t number = json_is_string(id) ? node_number_parse(json_string_value(id))
                                               : (uint32_t)json_integer_value(id);
    return g_hash_table_lookup(names, GUINT_TO_POINTER(number));
}

/* 0 if it has none. */
static double snr_of(const json_t *link)
{
    const json_t *snr = json_object_get(link, "snr");
    if (json_is_string(snr)) {
        return quantity_parse_number(json_string_value(snr), "db");
    }
    return !snr || json_is_null(snr) || json_is_number(snr) ? json_number_value(snr) : NAN;
}

/* potato-mesh's /api/neighbors: each node's report of whom it hears. */
static bool take_neighbors(Loader *loader, const json_t *list, Origin origin, Value *entries,
                           GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (const ScenarioNode *node = loader->scenario->nodes;
         node < loader->scenario->nodes + loader->scenario->node_count; node++) {
        g_hash_table_insert(names, GUINT_TO_POINTER(node->number), node->name);
    }
    const Value file = { .origin = origin };
    Value *kept = value_new(VALUE_LIST, origin);
    for (size_t i = 0; i < MAX(json_array_size(list), 1); i++) {
        const json_t *link = json_array_get(list, i);
        if (!json_object_get(link, "node_id") || !json_object_get(link, "neighbor_id")) {
            return VALUE_FAIL(&file, error,
                              "entry %zu is no link; expected potato-mesh's neighbours, a list "
                              "like [{\"node_id\": \"!0a1b2c3d\", \"neighbor_id\": \"!4e5f6a7b\", "
                              "\"snr\": -4.5}]",
                              i + 1);
        }
        const double snr_db = snr_of(link);
        if (isnan(snr_db)) {
            return VALUE_FAIL(&file, error, "the snr of entry %zu is no number; give one, or null",
                              i + 1);
        }
        const char *from = name_of(names, link, "neighbor_id");
        const char *to = name_of(names, link, "node_id");
        /* Exactly 0 is what the firmware reports of a packet that came by MQTT. */
        if (from && to && from != to && snr_db != 0) {
            g_autofree char *text = quantity_format_number(snr_db);
            value_add(kept, NULL, new_entry(from, to, text, origin));
        }
    }
    if (!value_count(kept)) {
        return VALUE_FAIL(&file, error,
                          "none of its links joins two of the nodes; give the node list of the "
                          "same mesh");
    }
    g_autofree char *name = g_path_get_basename(origin.source);
    g_autofree char *cut = potato_note_if_cut(json_array_size(list), "neighbors", "rx_time");
    if (cut) {
        loader_note(loader, "%s: %s", name, cut);
    }
    note_left_out(loader, origin.source, json_array_size(list), kept);
    put_first(entries, kept);
    return check_count(&file, json_array_size(list), error);
}

static bool take_file(Loader *loader, Value *entry, Value *entries, GError **error)
{
    Origin origin = { loader->arena, loader_path(value_get(entry, "file"), error), 0,
                      BY_NODE_FILE };
    if (origin.source && value_count(entry) > 1) {
        return VALUE_FAIL(entry, error, "an entry with a file takes no other key");
    }
    g_autoptr(GString) contents = origin.source ? file_read_whole(origin, error) : NULL;
    if (!contents) {
        return false;
    }
    text_remove_terminal_codes(contents);
    json_error_t cause;
    const size_t mark = text_mark_bytes(contents->str);
    json_auto_t *list =
        json_loadb(contents->str + mark, contents->len - mark, JSON_REJECT_DUPLICATES, &cause);
    if (!list) {
        origin.line = MAX(cause.line, 0);
        return ORIGIN_FAIL(origin, error,
                           "%s; a file of links is potato-mesh's neighbours, as JSON in UTF-8",
                           json_failure_cause(&cause, contents->str + mark));
    }
    value_remove(entry);
    return take_neighbors(loader, list, origin, entries, error);
}

bool measured_take_files(Loader *loader, Value *entries, GError **error)
{
    g_autoptr(GPtrArray) stated = g_ptr_array_copy(entries->items, NULL, NULL);
    for (guint i = 0; i < stated->len; i++) {
        if (value_get(stated->pdata[i], "file") &&
            !take_file(loader, stated->pdata[i], entries, error)) {
            return false;
        }
    }
    for (guint i = 0; i < value_count(loader->observations); i++) {
        const Value *observations = value_at(loader->observations, i);
        if (!take_observations(loader, observations, observations->key, entries, error)) {
            return false;
        }
    }
    return true;
}
