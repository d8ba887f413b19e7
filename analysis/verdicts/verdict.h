/* What the game cost the mesh, in a few lines for its operator. */
#ifndef ANALYSIS_VERDICTS_VERDICT_H
#define ANALYSIS_VERDICTS_VERDICT_H

#include "analysis/metrics/summary.h"

/* The firmware's NodeInfo interval: a shorter run misses part of the background's cycle. */
#define VERDICT_ENOUGH_HOURS 3

/* Safe to print on a terminal. */
char *verdict_text(const Scenario *scenario, const Summary *summary);

/* The same for a report: `heading`, `headline`, `cautions`, `rows` and `remarks`. */
json_t *verdict_to_json(const Scenario *scenario, const Summary *summary);

#endif
