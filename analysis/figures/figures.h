/* Sets and reads the figures of a summary: one flat JSON object, with a key for each metric. In C,
 * null is NAN. */
#ifndef ANALYSIS_FIGURES_FIGURES_H
#define ANALYSIS_FIGURES_FIGURES_H

#include "analysis/figures/statistics.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef json_t Summary;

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

/* Sets CAUSE.packets_per_WHO_day and CAUSE.frames_per_WHO_day from the frames already counted. */
void summary_set_daily_load(Summary *summary, const char *cause, const char *who, double days);

#endif
