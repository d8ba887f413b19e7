/* Brings the seeds of one scenario together, for a run and for a point of a sweep alike. */
#ifndef ANALYSIS_VERDICTS_SEEDS_H
#define ANALYSIS_VERDICTS_SEEDS_H

#include "analysis/metrics/summary.h"

/* As summary_of_seeds(), but with the figures of single nodes put right, and judged. `node_costs`
 * has each of those seeds' NodeCosts, and is not read without twins. */
Summary *seeds_summarize(const Scenario *scenario, const GPtrArray *summaries,
                         const GPtrArray *node_costs);

#endif
