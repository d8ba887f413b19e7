/* One message's way through the mesh, kept so that the map can play it. Of the arrivals it keeps
 * those that tell something: each node's first good copy, and its failures before that. */
#ifndef ANALYSIS_REPORT_FLIGHT_H
#define ANALYSIS_REPORT_FLIGHT_H

#include "analysis/counters/fates.h"

#include <jansson.h>

typedef struct Flight Flight;

/* `made` is a RECORD_MESSAGE. The flight fills in `json`, which it does not own. */
Flight *flight_new(const Record *made, uint32_t node_count, json_t *json);
void flight_free(Flight *flight);

/* Takes a RECORD_FRAME, RECORD_ARRIVAL or RECORD_STOP, and returns how many numbers it kept. */
size_t flight_take(Flight *flight, const Record *record);
void flight_land(Flight *flight, const Fate *fate);

#endif
