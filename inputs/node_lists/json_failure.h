/* Why JSON is broken, in our own words: Jansson's quote the file, which may hold a private key. */
#ifndef INPUTS_NODE_LISTS_JSON_FAILURE_H
#define INPUTS_NODE_LISTS_JSON_FAILURE_H

#include <jansson.h>

/* `text` is what Jansson was given. */
const char *json_failure_cause(const json_error_t *failure, const char *text);

#endif
