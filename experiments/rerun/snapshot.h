/* A player's screen at a moment of a stored run, which is repeated to find it. */
#ifndef EXPERIMENTS_RERUN_SNAPSHOT_H
#define EXPERIMENTS_RERUN_SNAPSHOT_H

#include "experiments/rerun/rerun.h"

typedef struct {
    uint32_t node;
    int64_t at_us;
    bool is_on;
    bool has_drawn;
    bool has_ended;
    uint8_t frame[NARA_SCREEN_BYTES];
} Snapshot;

/* Fills in the rest from `node` and `at_us`. */
bool snapshot_take(const Rerun *rerun, Snapshot *snapshot, GError **error);

#endif
