/* Whole summaries: a new one with every metric of metrics.h, the mean of several, and their files.
 */
#ifndef ANALYSIS_METRICS_SUMMARY_H
#define ANALYSIS_METRICS_SUMMARY_H

#include "analysis/figures/figures.h"
#include "analysis/formats/table.h"
#include "inputs/scenario/scenario.h"

#define SUMMARY_FORMAT 1

/* Null but for what the scenario itself tells. */
Summary *summary_new(const Scenario *scenario);

/* Once the counters have set theirs, fills in the metrics that have a formula. */
void summary_apply_formulas(Summary *summary);

/* An array that frees its summaries. */
GPtrArray *summaries_new(void);

/* The narrowest interval that this many texts, over all its seeds, allow that cost. */
double summary_least_margin(const Summary *summary, const char *cost);

/* One summary for several seeds. Numbers are means over the seeds that have data, intervals are
 * over seeds, and texts are the first that is not empty. */
Summary *summary_of_seeds(const GPtrArray *summaries);

/* One metric's mean over the seeds that have data. */
Estimate summary_estimate(const GPtrArray *summaries, const char *name);

/* The text of summary.json. */
char *summary_to_json(const Summary *summary);

/* One of a summary's values. NULL leaves the cell empty. */
void summary_write_cell(Table *table, const json_t *value);
/* seeds.csv: a row for each summary. */
bool summary_write_table(const GPtrArray *summaries, const char *folder, GError **error);

#endif
