/* Tries seeds with random faults until an invariant breaks or a core crashes, and shrinks the case.
 * A case is the text of an ordinary scenario. Results do not depend on the number of jobs. */
#ifndef EXPERIMENTS_HUNT_HUNT_H
#define EXPERIMENTS_HUNT_HUNT_H

#include "analysis/nara/invariants/invariants.h"
#include "experiments/folders/result_folder.h"
#include "inputs/load/load.h"

#define HUNT_SEEDS_MAX 10000000
#define HUNT_CRASH "crash" /* In place of an invariant's name. */

typedef struct {
    size_t index;     /* Of the case that failed. */
    char *yaml;       /* That case, or NULL if none did. */
    Breach breach;    /* A crash has no time and no nodes. */
    uint64_t results; /* Of battles, that were judged in all the cases. */
} Failure;

void failure_clear(Failure *failure);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Failure, failure_clear)

typedef struct {
    size_t count;
    unsigned jobs; /* 0: one for each processor. */
    const void *context;
    char *(*make)(const void *context, size_t index, GError **error);
    /* If set, only this invariant's breach is a failure, and a case may be invalid. */
    const char *invariant;
} Cases;

/* hunt.c: runs the cases up to the first that fails. */
bool hunt_cases(const Cases *cases, Failure *failure, GError **error);
/* The cases are the scenario on consecutive seeds, each with faults of its own. */
bool hunt_seeds(const ScenarioSource *source, uint64_t first_seed, unsigned seeds, unsigned jobs,
                Failure *failure, GError **error);

/* hunt_shrink.c: replaces the failure with a smaller one that fails in the same way. */
bool hunt_shrink(Failure *failure, unsigned jobs, GError **error);

/* hunt_save.c: writes the case under a new name in the folder, and loads it from there. */
Scenario *hunt_save(const Failure *failure, const char *folder, GError **error);
extern const FolderKind hunt_folder_kind;

#endif
