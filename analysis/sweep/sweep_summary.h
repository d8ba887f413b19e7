/* For each point of a sweep, the main metrics' means over seeds with their intervals,
 * and whether the scenario's expectations hold there. docs/sweeps.md has the layout. */
#ifndef ANALYSIS_SWEEP_SWEEP_SUMMARY_H
#define ANALYSIS_SWEEP_SWEEP_SUMMARY_H

#include "analysis/metrics/summary.h"

/* It is also the data of the report (report/page.h). */
json_t *sweep_summary_new(const char *name, unsigned seeds);
void sweep_summary_add_axis(json_t *sweep, const char *key, const char *const *values);
/* Before any point: adds a metric to those that are printed and drawn. */
void sweep_summary_show(json_t *sweep, const char *metric);
/* In order, with the last axis turning fastest. The arrays are of the runs that did not fail, as
 * for seeds_summarize(). */
void sweep_summary_add_point(json_t *sweep, const Scenario *scenario, const GPtrArray *summaries,
                             const GPtrArray *node_costs);

size_t sweep_summary_failed_runs(const json_t *sweep);
size_t sweep_summary_failed_at(const json_t *sweep, size_t index);

/* At how many points a run broke an invariant. */
size_t sweep_summary_broken_points(const json_t *sweep);

/* NULL past the last axis. */
const char *sweep_summary_key(const json_t *sweep, size_t axis);
const char *sweep_summary_value(const json_t *sweep, size_t point, size_t axis);
/* "KEY=VALUE KEY=VALUE", from that axis on. */
char *sweep_summary_label(const json_t *sweep, size_t point, size_t first_axis);
Estimate sweep_summary_estimate(const json_t *sweep, const char *name, size_t point);

/* The columns of a table of points. */
typedef struct {
    const char *metric;
    const char *heading;
    int decimals;
} SweepHeadline;

#define SWEEP_HEADLINE_COUNT 5
extern const SweepHeadline sweep_headlines[SWEEP_HEADLINE_COUNT];

#endif
