/* Puts together the data of a run's report (page.h). page/run/types.d.ts describes it. */
#ifndef ANALYSIS_REPORT_RUN_REPORT_H
#define ANALYSIS_REPORT_RUN_REPORT_H

#include "analysis/metrics/summary.h"

/* `run` and `twin` are the figures of the first seed's ReportParts; `twin` may be NULL. The result
 * keeps a place for the run's bulk. */
json_t *run_report_new(const Scenario *scenario, const Summary *summary, const json_t *run,
                       const json_t *twin);

#endif
