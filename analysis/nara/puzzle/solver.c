#include "analysis/nara/puzzle/solver.h"

#include <glib.h>

#define VELOCITIES (2 * NARA_VELOCITY_MAX + 1)

/* The shots with one `vx`. */
typedef struct {
    NaraMove first;
    NaraRule rule;
    PuzzleSolution solution;
} Column;

static void merge(PuzzleSolution *whole, const PuzzleSolution *part)
{
    if (part->best.score > whole->best.score) {
        whole->top_count = 0;
    }
    if (nara_shrine_compare(&part->best, &whole->best) < 0) {
        whole->best = part->best;
    }
    whole->shot_count += part->shot_count;
    whole->scoring_count += part->scoring_count;
    whole->top_count += part->best.score == whole->best.score ? part->top_count : 0;
}

static void solve_column(void *data, G_GNUC_UNUSED void *context)
{
    Column *column = data;
    PuzzleSolution solution = { .best.move.puzzle_id = column->first.puzzle_id };
    for (NaraMove move = column->first; move.vy <= NARA_VELOCITY_MAX; move.vy++) {
        NaraShot shot;
        if (!nara_server_start(&shot, move) || !nara_server_run(&shot, NARA_SHOT_STEPS_MAX)) {
            g_assert_not_reached();
        }
        const uint16_t score = nara_server_score(&shot, column->rule);
        merge(&solution, &(PuzzleSolution){ .best = { .move = move, .score = score },
                                            .shot_count = 1,
                                            .scoring_count = score > 0,
                                            .top_count = 1 });
    }
    column->solution = solution;
}

PuzzleSolution puzzle_solve(uint8_t puzzle_id, NaraRule rule)
{
    Column columns[VELOCITIES];
    GThreadPool *pool =
        g_thread_pool_new(solve_column, NULL, (int)g_get_num_processors(), FALSE, NULL);
    for (int i = 0; i < VELOCITIES; i++) {
        columns[i] = (Column){ .first = { i - NARA_VELOCITY_MAX, -NARA_VELOCITY_MAX, puzzle_id },
                               .rule = rule };
        g_thread_pool_push(pool, &columns[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    PuzzleSolution solution = { .best.move.puzzle_id = puzzle_id };
    for (int i = 0; i < VELOCITIES; i++) {
        merge(&solution, &columns[i].solution);
    }
    return solution;
}
