/* One scenario on consecutive seeds, each beside its twin with the game off. */
#ifndef EXPERIMENTS_TRIAL_TRIAL_H
#define EXPERIMENTS_TRIAL_TRIAL_H

#include "analysis/measurement/analysis.h"
#include "inputs/load/load.h"

typedef struct {
    const ScenarioSource *source; /* Loaded again for each further seed, which moves the nodes. */
    const Scenario *scenario;     /* As loaded from it. */
    unsigned seeds;
    unsigned jobs; /* 0: one for each processor. */
    bool has_twin;
    const char *folder;           /* An empty one to fill as a run folder, or NULL. */
    bool frames;                  /* Add frames.csv to it. */
    const ScenarioNode *recorded; /* If set, add a recording of this node's core. */
    bool may_bracket;             /* See bracket.h. */
    bool warns;                   /* Once, if the mesh is not in one piece. */
    const char *activity;         /* As for progress_start(). */
} Trial;

Summary *trial_run(const Trial *trial, GError **error);
/* The same, leaving a run folder at `path`: whole, or not at all. */
Summary *trial_run_into(const char *path, Trial trial, GError **error);

/* Its steps, for other experiments. Either list may be NULL. */
char **trial_join_overrides(const char *const *first, const char *const *second);
Scenario *trial_load_with_seed(const ScenarioSource *source, uint64_t seed, GError **error);
/* In a child process. The result is a Measurement's bytes. */
GBytes *trial_measure(const Scenario *scenario, const AnalysisOptions *options,
                      volatile double *progress, GError **error);

#endif
