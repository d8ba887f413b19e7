/* Pieces of a JSON Schema, which know nothing of scenarios but how words may be spelt. Each takes
 * over the schemas and patterns that it is given. */
#ifndef PACKAGING_GENERATE_SCHEMA_PARTS_H
#define PACKAGING_GENERATE_SCHEMA_PARTS_H

#include <glib.h>
#include <jansson.h>

#define DEFINITIONS "#/definitions/"

/* To the definition of this name. */
json_t *pointer(const char *name);
/* A text that matches the pattern from end to end. */
json_t *matching(char *pattern);
json_t *any_of(json_t *options);
/* Adds to a list of options. */
void add_words(json_t *options, const GPtrArray *words);

/* A key that is left empty is an empty list or map. */
json_t *list_of(json_t *item);
json_t *map_of(json_t *member);
json_t *pair_of(json_t *item);
json_t *one_or_list_of(json_t *item);

json_t *new_map(void);
/* Editors offer `key`. Its other spellings get `again`. */
void add_property(json_t *map, const char *key, json_t *schema, json_t *again);
/* Holds for a map that has the key in any spelling. */
json_t *having(const char *key);

#endif
