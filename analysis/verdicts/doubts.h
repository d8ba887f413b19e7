/* Why a run's costs may mislead, whatever their intervals say. */
#ifndef ANALYSIS_VERDICTS_DOUBTS_H
#define ANALYSIS_VERDICTS_DOUBTS_H

#include "analysis/metrics/summary.h"

/* The firmware's NodeInfo interval: a shorter run misses part of the background's cycle. */
#define VERDICT_ENOUGH_HOURS 3

typedef struct {
    char *text;    /* Whole sentences, which may hold users' text. */
    bool is_grave; /* With it, no run can say that the game is within its limits. */
} Doubt;

/* Of Doubt, with the most basic first. */
GArray *doubts_find(const Scenario *scenario, const Summary *summary);
/* The first that is grave, or NULL. */
const Doubt *doubts_first_grave(const GArray *doubts);

/* Whether batteries were empty for long enough to raise one. */
bool doubts_tell_of_empty_batteries(const Summary *summary);

#endif
