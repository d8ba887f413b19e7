/* Node lists that other programs wrote. A reader turns each node into a scenario's keys, so that
 * checks, messages and overrides are the same for every format. */
#ifndef SIM_SCENARIO_NODE_FILE_H
#define SIM_SCENARIO_NODE_FILE_H

#include "sim/scenario/value.h"

typedef struct {
    const char *prefix; /* For the names of nodes that have only a number. */
    Value *nodes;       /* A list, which gets a map for each node that can be used. */
    Value *origin;      /* Of their metres, or NULL. */
    uint32_t read_count;
    uint32_t positioned_count;
    GPtrArray *notes; /* Takes strings: what was assumed or ignored. */
} NodeFile;

/* Reads the file that origin.source names. */
bool meshtasticator_read(Origin origin, NodeFile *file, GError **error);

#endif
