/* The one table of metrics, behind summary.json, `expect` and docs/metrics.md. */
#ifndef ANALYSIS_METRICS_METRICS_H
#define ANALYSIS_METRICS_METRICS_H

#include "analysis/figures/metric.h"
#include "inputs/scenario/scenario.h"

#define BASELINE_PREFIX "baseline."
#define BRACKET_PREFIX "bracket."
#define INTERVAL_PREFIX "ci95."
#define VERDICT_PREFIX "verdict."

/* Every name in a summary of this scenario, in order. Its cores add theirs. */
GPtrArray *metric_names(const Scenario *scenario);

/* The row behind one of those names, with or without BASELINE_PREFIX or INTERVAL_PREFIX. */
const Metric *metric_find(const char *name);

bool metric_is_text(const char *name);
bool metric_needs_twin(const char *name);
/* A number that a run measured, or a cost: no text, interval or figure of the twin. */
bool metric_is_measured(const char *name);
/* One of those, and no mere member of a family, though the game's airtime counts. */
bool metric_is_main(const char *name);

/* The text of docs/metrics.md. */
char *metrics_to_markdown(void);

#endif
