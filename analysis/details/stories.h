/* A sample of messages and battles for the map to play. The run is cut into equal spans, and in
 * each the first of every kind is followed, whatever then becomes of it. */
#ifndef ANALYSIS_DETAILS_STORIES_H
#define ANALYSIS_DETAILS_STORIES_H

#include "analysis/counters/fates.h"
#include "analysis/nara/play.h"

typedef struct Stories Stories;

Stories *stories_new(const Scenario *scenario);
void stories_free(Stories *stories);

/* One record, or the arrivals of one message. */
void stories_take(Stories *stories, const Record *records, size_t count);
void stories_take_fate(Stories *stories, const Fate *fate);
void stories_take_event(Stories *stories, const Record *record, const NaraEventInfo *info);
void stories_take_battle(Stories *stories, const Battle *battle);

json_t *stories_finish(const Stories *stories, json_t *sampled);

#endif
