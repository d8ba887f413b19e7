/* A summary is one flat JSON object with every metric of metrics.h. In C, null is NAN. */
#ifndef ANALYSIS_METRICS_SUMMARY_H
#define ANALYSIS_METRICS_SUMMARY_H

#include "analysis/formats/table.h"
#include "analysis/metrics/statistics.h"
#include "inputs/scenario/scenario.h"

#include <jansson.h>

#define SUMMARY_FORMAT 1
#define SUMMARY_DIGITS 12 /* Significant, in summary.json. */

typedef json_t Summary;

/* Null but for what the scenario itself tells. */
Summary *summary_new(const Scenario *scenario);
void summary_free(Summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, summary_free)

/* A name that is no metric's is a bug. Adding to null starts from 0. */
void summary_set(Summary *summary, double value, const char *name_format, ...) G_GNUC_PRINTF(3, 4);
void summary_add(Summary *summary, double value, const char *name_format, ...) G_GNUC_PRINTF(3, 4);
void summary_set_text(Summary *summary, const char *text, const char *name);
double summary_get(const Summary *summary, const char *name_format, ...) G_GNUC_PRINTF(2, 3);
const char *summary_get_text(const Summary *summary, const char *name);
/* For the messages and events that a core may lack, which are then NAN. */
double summary_find(const Summary *summary, const char *name);
/* A count's sum over the seeds, of which the summary holds the mean. */
double summary_total(const Summary *summary, const char *name_format, ...) G_GNUC_PRINTF(2, 3);
/* `value` may be NULL. */
double number_or_nan(const json_t *value);

/* Once the counters have set theirs, fills in the metrics that have a formula. */
void summary_apply_formulas(Summary *summary);

/* Sets CAUSE.packets_per_WHO_day and CAUSE.frames_per_WHO_day from the frames already counted. */
void summary_set_daily_load(Summary *summary, const char *cause, const char *who, double days);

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
