/* Repeats the run of a run folder, to see what the folder does not keep. */
#ifndef EXPERIMENTS_REPLAY_H
#define EXPERIMENTS_REPLAY_H

#include "sim/run.h"

typedef struct {
    char *folder;
    Scenario *scenario;
    char *digest;
} Replay;

Replay *replay_open(const char *folder, bool allows_code, GError **error);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

/* Runs it in a child process. The options' callbacks fill in their context, of `context_bytes`,
 * and that is copied back. Bad input if the run differs from the one in the folder. */
bool replay_run(const Replay *replay, const RunOptions *options, size_t context_bytes,
                GError **error);

/* The same, for a task of a pool that is in its child process already. */
bool replay_here(const Replay *replay, const RunOptions *wanted, volatile double *progress,
                 GError **error);
char *replay_describe(const Replay *replay);

#endif
