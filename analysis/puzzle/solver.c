#include "analysis/puzzle/solver.h"

#include <glib.h>

static void try_move(PuzzleSolution *solution, NaraMove move, NaraRule rule)
{
    NaraShot shot;
    if (!nara_server_start(&shot, move) || !nara_server_run(&shot, NARA_SHOT_STEPS_MAX)) {
        g_assert_not_reached();
    }
    const NaraRecord record = { .move = move, .score = nara_server_score(&shot, rule) };

    if (record.score > solution->best.score) {
        solution->top_count = 0;
    }
    if (nara_shrine_compare(&record, &solution->best) < 0) {
        solution->best = record;
    }
    solution->shot_count++;
    solution->scoring_count += record.score > 0;
    solution->top_count += record.score == solution->best.score;
}

PuzzleSolution puzzle_solve(uint8_t puzzle_id, NaraRule rule)
{
    PuzzleSolution solution = { .best.move.puzzle_id = puzzle_id };

    for (int vx = -NARA_VELOCITY_MAX; vx <= NARA_VELOCITY_MAX; vx++) {
        for (int vy = -NARA_VELOCITY_MAX; vy <= NARA_VELOCITY_MAX; vy++) {
            try_move(&solution, (NaraMove){ vx, vy, puzzle_id }, rule);
        }
    }
    return solution;
}
