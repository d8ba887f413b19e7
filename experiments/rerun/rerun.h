/* Repeats the run of a run folder, to see what the folder does not keep. */
#ifndef EXPERIMENTS_RERUN_RERUN_H
#define EXPERIMENTS_RERUN_RERUN_H

#include "sim/run.h"

typedef struct {
    char *folder;
    Scenario *scenario;
    char *digest;
} Rerun;

Rerun *rerun_open(const char *folder, bool allows_code, GError **error);
void rerun_free(Rerun *rerun);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rerun, rerun_free)

/* Runs it in a child process. The options' callbacks fill in their context, of `context_bytes`,
 * and that is copied back. Bad input if the run differs from the one in the folder. */
bool rerun_run(const Rerun *rerun, const RunOptions *options, size_t context_bytes, GError **error);

/* The same, for a task of a pool that is in its child process already. */
bool rerun_here(const Rerun *rerun, const RunOptions *wanted, volatile double *progress,
                GError **error);
char *rerun_describe(const Rerun *rerun);

#endif
