#include "packaging/generate/schema_parts.h"

#include "inputs/reference/patterns.h"

json_t *pointer(const char *name)
{
    return json_pack("{ss+}", "$ref", DEFINITIONS, name);
}

json_t *matching(char *pattern)
{
    json_t *schema = json_pack("{ss ss++}", "type", "string", "pattern", "^(", pattern, ")$");
    g_free(pattern);
    return schema;
}

json_t *any_of(json_t *options)
{
    return json_pack("{so}", "anyOf", options);
}

json_t *list_of(json_t *item)
{
    return json_pack("{s[ss] so}", "type", "array", "null", "items", item);
}

json_t *pair_of(json_t *item)
{
    return json_pack("{ss so si si}", "type", "array", "items", item, "minItems", 2, "maxItems", 2);
}

json_t *map_of(json_t *member)
{
    return json_pack("{s[ss] so}", "type", "object", "null", "additionalProperties", member);
}

json_t *one_or_list_of(json_t *item)
{
    return any_of(json_pack("[Oo]", item, list_of(item)));
}

json_t *having(const char *key)
{
    return any_of(json_pack("[{s[s]} {s{so}}]", "required", key, "not", "propertyNames",
                            json_pack("{so}", "not", matching(pattern_of_words(&key, 1)))));
}

void add_property(json_t *map, const char *key, json_t *schema, json_t *again)
{
    g_autofree char *others = pattern_of_words(&key, 1);
    g_autofree char *pattern = g_strdup_printf("^(?!%s$)%s$", key, others);
    json_object_set_new(json_object_get(map, "properties"), key, schema);
    json_object_set_new(json_object_get(map, "patternProperties"), pattern, again);
}

json_t *new_map(void)
{
    return json_pack("{s{} s{}}", "properties", "patternProperties");
}

void add_words(json_t *options, const GPtrArray *words)
{
    json_t *offered = json_array();
    for (guint i = 0; i < words->len; i++) {
        json_array_append_new(offered, json_string(words->pdata[i]));
    }
    json_array_append_new(options, json_pack("{so}", "enum", offered));
    json_array_append_new(
        options, matching(pattern_of_words((const char *const *)words->pdata, words->len)));
}
