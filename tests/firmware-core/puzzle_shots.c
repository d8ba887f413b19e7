#include "firmware-core/puzzle/server.h"
#include "tests/support/files.h"

#include <criterion/criterion.h>
#include <math.h>

static NaraShot played(NaraMove move)
{
    NaraShot shot;

    cr_assert(nara_server_start(&shot, move));
    cr_assert(nara_server_run(&shot, NARA_SHOT_STEPS_MAX));
    return shot;
}

static double in_units(int32_t length)
{
    return (double)length / NARA_UNIT;
}

Test(puzzle_shots, the_originals_own_shot_scores_45)
{
    NaraShot shot = played((NaraMove){ .puzzle_id = 1, .vx = -100, .vy = -230 });

    cr_assert_eq(nara_server_score(&shot, NARA_RULE_BALLS), 45);
    cr_assert_eq(nara_server_score(&shot, NARA_RULE_TOUCHES), 45);
}

Test(puzzle_shots, every_row_of_the_table_matches)
{
    static const double tolerances[] = { 0, 0, 0, 0, 0, 0, 2, 1, 1 };
    g_autoptr(GPtrArray) rows = test_table_read("puzzle-shots.csv");

    cr_assert_eq(rows->len, 200);
    for (guint row = 0; row < rows->len; row++) {
        char **cells = rows->pdata[row];
        NaraShot shot = played((NaraMove){ .puzzle_id = g_ascii_strtod(cells[0], NULL),
                                           .vx = g_ascii_strtod(cells[1], NULL),
                                           .vy = g_ascii_strtod(cells[2], NULL) });
        NaraVector white = shot.table.balls[NARA_WHITE].centre;
        const double found[] = { shot.forbidden_touched,
                                 shot.touches[0],
                                 shot.touches[1],
                                 shot.touches[2],
                                 nara_server_score(&shot, NARA_RULE_BALLS),
                                 nara_server_score(&shot, NARA_RULE_TOUCHES),
                                 shot.steps,
                                 in_units(white.x),
                                 in_units(white.y) };
        for (size_t column = 0; column < G_N_ELEMENTS(found); column++) {
            const char *cell = cells[3 + column];
            cr_expect(!*cell ||
                          fabs(found[column] - g_ascii_strtod(cell, NULL)) <= tolerances[column],
                      "row %u, column %zu: %g, not %s", row + 1, column + 4, found[column], cell);
        }
    }
}

Test(puzzle_shots, every_puzzle_has_a_shot_that_takes_all_three_prizes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    cr_assert_geq(NARA_PUZZLE_COUNT, 12);
    for (int id = 0; id < NARA_PUZZLE_COUNT; id++) {
        int score = 0;
        for (int tries = 0; score != 10 + 15 + 20; tries++) {
            cr_assert_lt(tries, 50000, "puzzle %d", id);
            NaraShot shot = played((NaraMove){ .puzzle_id = id,
                                               .vx = g_rand_int_range(random, -250, 251),
                                               .vy = g_rand_int_range(random, -250, 251) });
            score = nara_server_score(&shot, NARA_RULE_BALLS);
        }
    }
}

Test(puzzle_shots, a_move_out_of_range_is_refused)
{
    static const NaraMove moves[] = {
        { .vx = 251 },        { .vx = -251 },
        { .vy = 251 },        { .vy = -251 },
        { .vx = INT16_MIN },  { .vy = INT16_MAX },
        { .puzzle_id = 255 }, { .puzzle_id = NARA_PUZZLE_COUNT },
    };
    NaraShot shot;

    for (size_t index = 0; index < G_N_ELEMENTS(moves); index++) {
        cr_expect_not(nara_server_start(&shot, moves[index]), "move %zu", index);
    }
}

/* The rest are worked by hand, on tables where the white ball starts at (100, 200) and only what a
 * test moves is in its way. Layouts count in steps of 2 units. */
static const NaraPuzzle clear_table = {
    .balls = { { { 20, 180 }, 20 },
               { { 50, 180 }, 20 },
               { { 80, 180 }, 20 },
               { { 110, 180 }, 20 },
               { { 50, 100 }, 20 } },
};

static NaraTable after_steps(const NaraPuzzle *puzzle, int16_t vx, int steps)
{
    NaraTable table;

    nara_chef_lay(&table, puzzle, vx, 0);
    while (steps--) {
        nara_chef_step(&table);
    }
    return table;
}

static void expect_velocity(const NaraTable *table, int index, double vx, double vy)
{
    const NaraBall *ball = &table->balls[index];
    double scale = ldexp(in_units(ball->speed) / 0.06, -30);

    cr_expect_float_eq(ball->heading.x * scale, vx, 0.01, "vx is %g", ball->heading.x * scale);
    cr_expect_float_eq(ball->heading.y * scale, vy, 0.01, "vy is %g", ball->heading.y * scale);
}

Test(puzzle_physics, balls_of_different_sizes_meet_at_the_sum_of_their_radii)
{
    NaraPuzzle puzzle = clear_table;
    puzzle.balls[0] = (NaraBallLayout){ { 82, 100 }, 40 };
    NaraTable table = after_steps(&puzzle, 100, 1);

    cr_expect_float_eq(in_units(table.balls[NARA_WHITE].centre.x), 164 - 40 - 20, 0.001);
    expect_velocity(&table, NARA_WHITE, 0, 0);
    expect_velocity(&table, 0, 100 - 1.8, 0);
}

Test(puzzle_physics, inelastic_balls_part_at_their_restitution_times_their_approach)
{
    NaraPuzzle puzzle = clear_table;
    puzzle.balls[0].centre = (NaraGridPoint){ 72, 100 };
    puzzle.ball_loss_percent = 60;
    NaraTable table = after_steps(&puzzle, 100, 1);

    expect_velocity(&table, NARA_WHITE, 30 - 1.8, 0);
    expect_velocity(&table, 0, 70 - 1.8, 0);
}

Test(puzzle_physics, a_soft_edge_returns_part_of_the_speed)
{
    NaraPuzzle puzzle = clear_table;
    puzzle.balls[NARA_WHITE].centre.x = 12;
    puzzle.wall_loss_percent = 25;
    NaraTable table = after_steps(&puzzle, -100, 1);

    cr_expect_eq(table.balls[NARA_WHITE].centre.x, 20 * NARA_UNIT);
    expect_velocity(&table, NARA_WHITE, 75 - 1.8, 0);
}

Test(puzzle_physics, a_wall_at_45_degrees_turns_a_ball_through_a_right_angle)
{
    NaraPuzzle puzzle = clear_table;
    puzzle.wall_count = 1;
    puzzle.walls[0] = (NaraWallLayout){ { 39, 70 }, { 99, 130 } };
    NaraTable table = after_steps(&puzzle, 100, 1);

    cr_expect_float_eq(in_units(table.balls[NARA_WHITE].centre.x), 138 - 24 * sqrt(2), 0.1);
    expect_velocity(&table, NARA_WHITE, 0, 100 - 1.8);
}

Test(puzzle_physics, stuck_balls_share_their_momentum_and_bounce_as_one)
{
    NaraPuzzle puzzle = clear_table;
    puzzle.balls[NARA_WHITE].centre.x = 166;
    puzzle.balls[0].centre = (NaraGridPoint){ 188, 100 };
    puzzle.sticky_balls = 1 << 0;
    NaraTable joined = after_steps(&puzzle, 200, 1);
    NaraTable bounced = after_steps(&puzzle, 200, 2);

    expect_velocity(&joined, NARA_WHITE, 100 - 1.8, 0);
    expect_velocity(&joined, 0, 100 - 1.8, 0);
    expect_velocity(&bounced, NARA_WHITE, -(100 - 3.6), 0);
    expect_velocity(&bounced, 0, -(100 - 3.6), 0);
    cr_expect_float_eq(in_units(bounced.balls[NARA_WHITE].centre.x), 380 - 40, 0.001);
}

Test(puzzle_physics, two_stuck_balls_strike_with_twice_the_mass)
{
    NaraPuzzle puzzle = clear_table;
    puzzle.balls[0].centre = (NaraGridPoint){ 72, 100 };
    puzzle.balls[1].centre = (NaraGridPoint){ 94, 100 };
    puzzle.sticky_balls = 1 << NARA_WHITE;
    NaraTable table = after_steps(&puzzle, 200, 2);

    expect_velocity(&table, NARA_WHITE, 98.2 / 3 - 1.8, 0);
    expect_velocity(&table, 1, 98.2 * 4 / 3 - 1.8, 0);
}
