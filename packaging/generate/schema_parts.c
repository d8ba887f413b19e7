#include "packaging/generate/schema_parts.h"

#define GAP "[ _-]*"

json_t *pointer(const char *name)
{
    return json_pack("{ss+}", "$ref", DEFINITIONS, name);
}

json_t *matching(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *pattern = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return json_pack("{ss ss++}", "type", "string", "pattern", "^(", pattern, ")$");
}

char *spellings(const char *word)
{
    GString *pattern = g_string_new(NULL);
    for (; *word; word++) {
        const char *gap = pattern->len ? GAP : "";
        if (g_ascii_isalpha(*word)) {
            g_string_append_printf(pattern, "%s[%c%c]", gap, g_ascii_tolower(*word),
                                   g_ascii_toupper(*word));
        } else if (!strchr(" _-", *word)) {
            g_string_append_printf(pattern, "%s[%c]", gap, *word);
        }
    }
    return g_string_free(pattern, FALSE);
}

char *alternatives(const char *const *words, size_t count)
{
    g_auto(GStrv) patterns = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        patterns[i] = spellings(words[i]);
    }
    return g_strjoinv("|", patterns);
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
    g_autofree char *pattern = spellings(key);
    return any_of(json_pack("[{s[s]} {s{so}}]", "required", key, "not", "propertyNames",
                            json_pack("{so}", "not", matching("%s", pattern))));
}

void add_property(json_t *map, const char *key, json_t *schema, json_t *again)
{
    g_autofree char *others = spellings(key);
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
    g_autofree char *pattern = alternatives((const char *const *)words->pdata, words->len);
    json_array_append_new(options, json_pack("{so}", "enum", offered));
    json_array_append_new(options, matching("%s", pattern));
}
