/* Finds the first record at which two runs differ, and says what led to it. */
#ifndef ANALYSIS_NARRATION_DIVERGENCE_H
#define ANALYSIS_NARRATION_DIVERGENCE_H

#include "inputs/scenario/scenario.h"
#include "sim/records/record.h"

typedef struct Divergence Divergence;

/* `context_lines` is how many earlier records to show. */
Divergence *divergence_new(const Scenario *a, const Scenario *b, unsigned context_lines);
void divergence_free(Divergence *divergence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Divergence, divergence_free)

/* Takes each run's next record, or NULL for one that has ended. False if they differ, after which
 * no more may be given. */
bool divergence_take(Divergence *divergence, const Record *a, const Record *b);
/* NULL if they never differed. */
const char *divergence_text(const Divergence *divergence);

/* A line for each setting that differs. */
char *divergence_list_settings(const Scenario *a, const Scenario *b);

#endif
