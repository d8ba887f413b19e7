#include "inputs/load/overrides.h"

#include "inputs/load/terrain.h"
#include "inputs/text/text.h"
#include "inputs/yaml/yaml_tree.h"

#include <string.h>

/* What follows `name` and a dot at the start of `path`, or NULL. A name may hold dots itself. */
static const char *after_name(const char *path, const char *name)
{
    const size_t length = strlen(name);
    if (g_ascii_strncasecmp(path, name, length) != 0 || (path[length] && path[length] != '.')) {
        return NULL;
    }
    return path + length + (path[length] == '.');
}

/* The items of `list` that have names, and then the nodes that they import. */
static GPtrArray *named_items(const Value *list)
{
    GPtrArray *items = g_ptr_array_new();
    for (guint i = 0; i < value_count(list); i++) {
        if (value_name(value_at(list, i))) {
            g_ptr_array_add(items, value_at(list, i));
        }
    }
    for (guint i = 0; i < value_count(list); i++) {
        const Value *imported = value_get(value_at(list, i), "imported");
        if (imported) {
            g_ptr_array_extend_and_steal(items, named_items(imported));
        }
    }
    return items;
}

/* The item whose name, or place from 1, starts `*path`, which is moved past it. */
static Value *take_item(const Value *list, const char **path, Origin origin, GError **error)
{
    g_autoptr(GPtrArray) items = named_items(list);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    Value *found = NULL;
    const char *rest = *path;
    for (guint i = 0; i < items->len; i++) {
        g_ptr_array_add(names, (char *)value_name(items->pdata[i]));
        const char *after = after_name(*path, names->pdata[i]);
        if (after &&
            (after > rest || (after == rest && g_str_has_prefix(*path, names->pdata[i])))) {
            found = items->pdata[i];
            rest = after;
        }
    }
    g_autofree char *step = g_strndup(*path, strcspn(*path, "."));
    guint64 place = 0;
    if (!found && value_count(list) &&
        g_ascii_string_to_unsigned(step, 10, 1, value_count(list), &place, NULL)) {
        found = value_at(list, place - 1);
        rest = after_name(*path, step);
    }
    if (!found) {
        Value blamed = { .key = step, .parent = (Value *)list, .origin = origin };
        g_autofree char *remedy =
            names->len ? text_remedy(step, names)
                       : g_strdup_printf("there are %u, numbered from 1", value_count(list));
        value_set_error(&blamed, error, "no such entry; %s", remedy);
    }
    *path = rest;
    return found;
}

/* A map changes only the keys that it names; anything else replaces what was there. */
static void assign(Value *target, Value *value)
{
    if (target->kind == VALUE_MAP && value->kind == VALUE_MAP && value_count(value)) {
        for (guint i = 0; i < value_count(value); i++) {
            Value *member = value_at(value, i);
            assign(value_ensure(target, member->key, VALUE_EMPTY), member);
        }
        return;
    }
    value->key = target->key;
    value->parent = target->parent;
    *target = *value;
    for (guint i = 0; i < value_count(target); i++) {
        value_at(target, i)->parent = target;
    }
}

static bool is_expect(const Value *value)
{
    return value->parent && !value->parent->parent && text_same_word(value->key, "expect");
}

/* The value at `path`, which is added as an empty one if it is not there. */
static Value *descend(Value *value, const char *path, Origin origin, GError **error)
{
    while (value && *path) {
        if (value->kind == VALUE_LIST) {
            value = take_item(value, &path, origin, error);
            continue;
        }
        /* A metric's name has dots of its own. */
        g_autofree char *key = g_strndup(path, strcspn(path, is_expect(value) ? "" : "."));
        if (!value_become(value, VALUE_MAP)) {
            Value blamed = { .key = value->key, .parent = value->parent, .origin = origin };
            value_set_error(&blamed, error, "takes a single value, so it has no key %.60s", key);
            return NULL;
        }
        Value *member = value_get(value, key);
        value = member ? member : value_add(value, key, value_new(VALUE_EMPTY, origin));
        path = after_name(path, key);
    }
    return value;
}

bool override_apply(Loader *loader, const char *assignment, GError **error)
{
    const Origin origin = { loader->arena, "--set", 0, BY_COMMAND_LINE };
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    if (g_strv_length(parts) < 2 || !*g_strstrip(parts[0]) || !*g_strstrip(parts[1]) ||
        !g_utf8_validate(assignment, -1, NULL)) {
        return ORIGIN_FAIL(origin, error, "\"%.60s\" is not KEY=VALUE, such as radio.hop_limit=5",
                           assignment);
    }
    const char *text = parts[1];
    terrain_spell_out(loader); /* So that terrain.floor can follow terrain=PATH. */
    Value *target = descend(loader->root, parts[0], origin, error);
    if (!target) {
        return false;
    }
    /* To YAML, the > of a condition would start a block of text. */
    Value *value = *text == '>' ? value_new_text(text, origin)
                                : yaml_tree_parse(text, strlen(text), origin, error);
    if (!value) {
        g_autofree char *key = text_printable(parts[0]);
        g_prefix_error(error, "%s: ", key);
        return false;
    }
    if (target->kind != VALUE_EMPTY && yaml_tree_is_null(text)) {
        value_remove(target);
    } else {
        assign(target, value);
    }
    return true;
}
