/* What a verdict says after its table, wherever it is shown. */
#ifndef ANALYSIS_VERDICTS_REMARKS_H
#define ANALYSIS_VERDICTS_REMARKS_H

#include "analysis/metrics/summary.h"

/* Whole sentences, which may hold users' text. One that is indented belongs to the one before. */
GPtrArray *remarks_new(const Scenario *scenario, const Summary *summary);

#endif
