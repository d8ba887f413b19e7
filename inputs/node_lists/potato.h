/* What the lists of potato-mesh's API have in common. */
#ifndef INPUTS_NODE_LISTS_POTATO_H
#define INPUTS_NODE_LISTS_POTATO_H

#include <stddef.h>

/* A note if the list from /api/`route` has just as many rows as the server stops at, or NULL. The
 * server gives the newest first, by `time_key`. */
char *potato_note_if_cut(size_t row_count, const char *route, const char *time_key);

#endif
