/* Questions that are answered, as text, by repeating the runs of run folders. */
#ifndef EXPERIMENTS_RERUN_QUERY_H
#define EXPERIMENTS_RERUN_QUERY_H

#include "analysis/narration/trace.h"
#include "experiments/rerun/rerun.h"

char *query_trace(const Rerun *rerun, const TraceChoice *choice, GError **error);

/* Where two runs part; empty if they never do. They run side by side, so no record is stored. */
char *query_diff(const Rerun *a, const Rerun *b, unsigned context_lines, GError **error);

#endif
