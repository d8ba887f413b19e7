/* What the game cost the mesh, in a few lines for its operator. */
#ifndef ANALYSIS_VERDICTS_VERDICT_H
#define ANALYSIS_VERDICTS_VERDICT_H

#include "analysis/metrics/summary.h"

/* Safe to print on a terminal. */
char *verdict_text(const Scenario *scenario, const Summary *summary);

/* The same for a report: `heading`, `headline`, `cautions`, `rows` and `remarks`. */
json_t *verdict_to_json(const Scenario *scenario, const Summary *summary);

bool verdict_is_too_short(const Summary *summary);

#endif
