/* sweep.json: for each point of a sweep, the main metrics' means over seeds with their intervals,
 * and whether the scenario's expectations hold there. docs/sweeps.md has the layout. */
#ifndef ANALYSIS_SWEEP_SUMMARY_H
#define ANALYSIS_SWEEP_SUMMARY_H

#include "analysis/summary.h"

#define SWEEP_FORMAT 1

json_t *sweep_summary_new(const char *name, unsigned seeds);
void sweep_summary_add_axis(json_t *sweep, const char *key, const char *const *values);
/* In order, with the last axis turning fastest. `summaries` are of the runs that did not fail. */
void sweep_summary_add_point(json_t *sweep, const Scenario *scenario, const GPtrArray *summaries);

size_t sweep_summary_failed_runs(const json_t *sweep);
/* A table for the terminal. */
char *sweep_summary_to_text(const json_t *sweep);

#endif
