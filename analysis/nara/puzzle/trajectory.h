/* A shot, recomputed from its move and kept step by step, for pictures and animations. */
#ifndef ANALYSIS_NARA_PUZZLE_TRAJECTORY_H
#define ANALYSIS_NARA_PUZZLE_TRAJECTORY_H

#include "firmware-core/puzzle/server.h"

#include <glib.h>

/* In the table's units, from its bottom left corner. */
typedef struct {
    double x;
    double y;
} PuzzlePoint;

typedef struct {
    NaraMove move;
    NaraShot shot; /* As it ended. */
    /* Row 0 is the layout and row shot.steps the end. Rows are NARA_STEP_MS apart. */
    PuzzlePoint centres[NARA_SHOT_STEPS_MAX + 1][NARA_BALLS];
    /* A bit for each prize that the white ball touched in the step that led to that row. */
    uint8_t prizes_touched[NARA_SHOT_STEPS_MAX + 1];
} Trajectory;

/* NULL if the move is illegal. The caller frees the result with g_free(). */
Trajectory *trajectory_new(NaraMove move);

#endif
