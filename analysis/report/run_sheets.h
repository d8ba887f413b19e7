/* The tables of a run's report. */
#ifndef ANALYSIS_REPORT_RUN_SHEETS_H
#define ANALYSIS_REPORT_RUN_SHEETS_H

#include "analysis/metrics/summary.h"

/* `run` and `twin` are the figures of ReportParts; `twin` may be NULL. */
void run_sheets_add(json_t *data, const Scenario *scenario, const Summary *summary,
                    const json_t *run, const json_t *twin);

#endif
