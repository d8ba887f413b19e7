/* One scenario on consecutive seeds, each beside its twin with the game off. */
#ifndef EXPERIMENTS_TRIAL_H
#define EXPERIMENTS_TRIAL_H

#include "analysis/summary.h"

#define TRIAL_SEEDS_MAX 1000

typedef struct {
    const ScenarioSource *source; /* Loaded again for each further seed, which moves the nodes. */
    const Scenario *scenario;     /* As loaded from it. */
    unsigned seeds;
    unsigned jobs; /* 0: one for each processor. */
    bool has_twin;
    const char *folder; /* An empty one to fill as a run folder, or NULL. */
    bool frames;        /* Add frames.csv to it. */
    bool may_bracket;   /* See bracket.h. */
} Trial;

Summary *trial_run(const Trial *trial, GError **error);

#endif
