/* One run and its analysis, in a child process. */
#ifndef EXPERIMENTS_RUNNER_MEASURE_H
#define EXPERIMENTS_RUNNER_MEASURE_H

#include "analysis/measurement/analysis.h"

/* What a run leaves besides its figures. */
typedef struct {
    const char *folder;           /* An empty one for its tables, and its twin's; or NULL. */
    bool frames;                  /* Add frames.csv to it. */
    bool logs;                    /* Add the real nodes' logs. */
    const ScenarioNode *recorded; /* If set, add a recording of this node's core. */
    bool warns;                   /* On standard error, if the mesh is not in one piece. */
} RunOutputs;

/* The result is a Measurement's bytes. */
GBytes *measure_run(const Scenario *scenario, bool is_twin, const RunOutputs *outputs,
                    volatile double *progress, GError **error);

#endif
