/* Between YAML and trees of values. Reading expands aliases and merge keys, and refuses duplicate
 * keys, a second document, and input past the limits below. */
#ifndef INPUTS_YAML_YAML_TREE_H
#define INPUTS_YAML_YAML_TREE_H

#include "inputs/yaml/value.h"

#define YAML_MAX_DEPTH 32
#define YAML_MAX_VALUES 1000000 /* With aliases expanded. */
#define YAML_MAX_TEXT_BYTES 4096

/* The file that origin.source names. */
Value *yaml_tree_read(Origin origin, GError **error);
/* A zero byte must follow the text. */
Value *yaml_tree_parse(const char *text, size_t length, Origin origin, GError **error);
/* Whether this text, unquoted, stands for no value. */
bool yaml_tree_is_null(const char *text);

/* Each item of a list takes one line, unless it holds a list of maps itself. */
char *yaml_tree_write(const Value *root);

#endif
