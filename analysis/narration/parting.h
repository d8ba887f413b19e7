/* Finds the first record at which two runs differ, and says what led to it. */
#ifndef ANALYSIS_NARRATION_PARTING_H
#define ANALYSIS_NARRATION_PARTING_H

#include "sim/record.h"
#include "sim/scenario/scenario.h"

typedef struct Parting Parting;

/* `context_lines` is how many earlier records to show. */
Parting *parting_new(const Scenario *a, const Scenario *b, unsigned context_lines);
void parting_free(Parting *parting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parting, parting_free)

/* Takes each run's next record, or NULL for one that has ended. False if they differ, after which
 * no more may be given. */
bool parting_take(Parting *parting, const Record *a, const Record *b);
/* NULL if they never differed. */
const char *parting_text(const Parting *parting);

/* A line for each setting that differs. */
char *parting_list_settings(const Scenario *a, const Scenario *b);

#endif
