/* Questions that are answered, as text, by repeating the runs of run folders. */
#ifndef EXPERIMENTS_INQUIRY_H
#define EXPERIMENTS_INQUIRY_H

#include "analysis/narration/trace.h"
#include "experiments/replay.h"

char *inquiry_trace(const Replay *replay, const TraceChoice *choice, GError **error);

/* Where two runs part; empty if they never do. They run side by side, so no record is stored. */
char *inquiry_diff(const Replay *a, const Replay *b, unsigned context_lines, GError **error);

#endif
