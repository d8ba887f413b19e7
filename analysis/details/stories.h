/* A sample of messages and battles for the map to play. The run is cut into equal spans, and in
 * each the first of every kind is followed, whatever then becomes of it. */
#ifndef ANALYSIS_DETAILS_STORIES_H
#define ANALYSIS_DETAILS_STORIES_H

#include "analysis/counters/fates.h"
#include "analysis/nara/report/duels.h"

typedef struct Stories Stories;

/* It tells `duels`, which it borrows, of the battles that it follows. */
Stories *stories_new(const Scenario *scenario, Duels *duels);
void stories_free(Stories *stories);

/* One record, or the arrivals of one message. */
void stories_take(Stories *stories, const Record *records, size_t count);
void stories_take_fate(Stories *stories, const Fate *fate);

json_t *stories_finish(const Stories *stories, json_t *sampled);

#endif
