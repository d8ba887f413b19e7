/* Finds a puzzle's best shot by playing every one, on all processors. */
#ifndef ANALYSIS_NARA_PUZZLE_SOLVER_H
#define ANALYSIS_NARA_PUZZLE_SOLVER_H

#include "firmware-core/puzzle/shrine.h"

typedef struct {
    NaraRecord best; /* The one that a Shrine would put first. */
    unsigned shot_count;
    unsigned scoring_count;
    unsigned top_count; /* Shots that score as much as the best. */
} PuzzleSolution;

/* The puzzle must exist. */
PuzzleSolution puzzle_solve(uint8_t puzzle_id, NaraRule rule);

#endif
