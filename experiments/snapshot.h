/* A player's screen at a moment of a stored run, which is repeated to find it. */
#ifndef EXPERIMENTS_SNAPSHOT_H
#define EXPERIMENTS_SNAPSHOT_H

#include "experiments/replay.h"

typedef struct {
    uint32_t node;
    int64_t at_us;
    bool is_on;
    bool has_drawn;
    bool has_ended;
    uint8_t frame[NARA_SCREEN_BYTES];
} Snapshot;

/* Fills in the rest from `node` and `at_us`. */
bool snapshot_take(const Replay *replay, Snapshot *snapshot, GError **error);

#endif
