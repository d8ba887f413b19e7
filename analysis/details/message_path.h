/* One message's way through the mesh, kept so that the map can play it. Of the arrivals it keeps
 * those that tell something: each node's first good copy, and its failures before that. */
#ifndef ANALYSIS_DETAILS_MESSAGE_PATH_H
#define ANALYSIS_DETAILS_MESSAGE_PATH_H

#include "analysis/counters/fates.h"

#include <jansson.h>

typedef struct MessagePath MessagePath;

/* `made` is a RECORD_MESSAGE. The path fills in `json`, which it does not own. */
MessagePath *message_path_new(const Record *made, uint32_t node_count, json_t *json);
void message_path_free(MessagePath *path);

/* Takes a RECORD_FRAME, RECORD_ARRIVAL or RECORD_STOP, and returns how many numbers it kept. */
size_t message_path_take(MessagePath *path, const Record *record);
void message_path_end(MessagePath *path, const Fate *fate);

#endif
