/* Nodes by name, and seeded shares of them. */
#ifndef INPUTS_LOAD_COMMON_SELECTION_H
#define INPUTS_LOAD_COMMON_SELECTION_H

#include "inputs/load/common/loader.h"

bool selection_is_all(const char *name);
/* Gives a name to `count` nodes from index `first`. `source` is blamed if it is taken. */
bool selection_name(Loader *loader, const char *name, uint32_t first, uint32_t count,
                    const Value *source, GError **error);
/* The indexes (uint32_t), in order and each once, of a group, a node, a list of them or `all`. */
GArray *selection_read(Loader *loader, Value *value, GError **error);
/* Keeps the rounded share of `nodes`. A larger share of the same nodes includes a smaller one. */
void selection_keep_share(const Loader *loader, GArray *nodes, double percent, const char *purpose);

#endif
