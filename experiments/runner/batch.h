/* Many variants of one scenario, each on consecutive seeds, as a list of tasks with no work in it
 * twice. A task's name is a hash of all that decides its result, so equal names mean equal results.
 * Variants that differ only in the game share their twins. */
#ifndef EXPERIMENTS_RUNNER_BATCH_H
#define EXPERIMENTS_RUNNER_BATCH_H

#include "analysis/metrics/summary.h"
#include "experiments/runner/fingerprint.h"
#include "inputs/load/load.h"

typedef struct {
    char *label;      /* For messages. */
    char **overrides; /* All of them, the shared ones first. */
    uint64_t first_seed;
    uint64_t fingerprints[2]; /* Of the run and of the twin, but for the seed. */
    GArray *tasks;            /* Of BatchPair, by seed. */
} BatchPoint;

/* Indexes into Batch.tasks. Without twins, both are the run's. */
typedef struct {
    uint32_t run;
    uint32_t twin;
} BatchPair;

typedef struct {
    char name[17];
    bool is_twin;
    const BatchPoint *point; /* The first that needs it. */
    uint64_t seed;
} BatchTask;

typedef struct {
    ScenarioSource source; /* Borrowed. */
    unsigned seeds;
    bool has_twins;
    GPtrArray *points; /* Of BatchPoint. */
    GArray *tasks;     /* Of BatchTask. */
    GHashTable *task_indexes;
    Fingerprinter *fingerprinter;
} Batch;

Batch *batch_new(const ScenarioSource *source, unsigned seeds, bool has_twins);
void batch_free(Batch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Batch, batch_free)

/* Adds the variant that these further KEY=VALUE changes make, and returns it as loaded. */
Scenario *batch_add(Batch *batch, const char *label, const char *const *changes, GError **error);
/* Fails if a file has changed since the point was added. */
Scenario *batch_load_point(const Batch *batch, const BatchPoint *point, GError **error);

static inline const BatchTask *batch_task(const Batch *batch, size_t index)
{
    return &g_array_index(batch->tasks, BatchTask, index);
}

/* Does a task, in a child process. The result is a Measurement's bytes. */
GBytes *batch_work(const Batch *batch, size_t index, volatile double *progress, GError **error);
char *batch_describe(const Batch *batch, size_t index);

/* The summary that `narasim run` would give, from the results of a pair's tasks. */
Summary *batch_summarize(const Batch *batch, const Scenario *scenario, GBytes *run, GBytes *twin);

#endif
