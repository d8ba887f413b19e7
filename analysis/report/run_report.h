/* Puts together the data of a run's report (page.h). page/run/types.d.ts describes it. */
#ifndef ANALYSIS_REPORT_RUN_REPORT_H
#define ANALYSIS_REPORT_RUN_REPORT_H

#include "analysis/metrics/summary.h"

/* `run` and `twin` are from details_finish(), for the first seed; `twin` may be NULL. */
json_t *run_report_new(const Scenario *scenario, const Summary *summary, const json_t *run,
                       const json_t *twin);

#endif
