/* What holds for every shot at every puzzle. The geometry here is in doubles, and shares nothing
 * with the Chef's. Under UBSan these shots also show that nothing overflows. */
#include "firmware-core/puzzle/server.h"

#include <complex.h>
#include <criterion/criterion.h>
#include <glib.h>
#include <math.h>

#define ROUNDING_UNITS 1e-4

typedef double complex Point;

/* Criterion reports even a passing assertion to its runner, which is too slow for every step. */
static void require(bool holds, NaraMove move, const char *property)
{
    if (!holds) {
        cr_assert_fail("%s: puzzle %d, velocity (%d, %d)", property, move.puzzle_id, move.vx,
                       move.vy);
    }
}

/* Every pairing of the extreme components, and then seeded ones. */
static void for_shots(int random_count, void (*check)(NaraMove move))
{
    static const int16_t extremes[] = { -250, -249, -1, 0, 1, 249, 250 };
    const int count = G_N_ELEMENTS(extremes);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);

    for (int id = 0; id < NARA_PUZZLE_COUNT; id++) {
        for (int index = 0; index < count * count; index++) {
            check((NaraMove){ extremes[index / count], extremes[index % count], id });
        }
        for (int index = 0; index < random_count; index++) {
            int16_t vx = g_rand_int_range(random, -250, 251);
            check((NaraMove){ vx, g_rand_int_range(random, -250, 251), id });
        }
    }
}

static Point centre_of(const NaraTable *table, int ball)
{
    NaraVector centre = table->balls[ball].centre;

    return (centre.x + (Point)I * centre.y) / NARA_UNIT;
}

static Point on_grid(NaraGridPoint point)
{
    return (point.x + (Point)I * point.y) * NARA_GRID_UNITS;
}

static double energy_of(const NaraTable *table)
{
    double energy = 0;

    for (int index = 0; index < NARA_BALLS; index++) {
        const NaraBall *ball = &table->balls[index];
        energy += pow(ball->speed * hypot(ball->heading.x, ball->heading.y), 2);
    }
    return energy;
}

static void check_wall(NaraMove move, NaraWallLayout wall, Point from, Point to, double radius)
{
    /* In these coordinates the wall runs from 0 to 1 on the real axis. */
    Point span = on_grid(wall.to) - on_grid(wall.from);
    Point start = (from - on_grid(wall.from)) / span;
    Point end = (to - on_grid(wall.from)) / span;
    double distance = cabs((end - CLAMP(creal(end), 0, 1)) * span);

    require(distance > radius + NARA_WALL_RADIUS_UNITS - ROUNDING_UNITS, move, "in a wall");
    if (cimag(start) * cimag(end) < 0) {
        double crossing = creal(start + (end - start) * cimag(start) / cimag(start - end));
        require(crossing < 0 || crossing > 1, move, "through a wall");
    }
}

static void check_ball(NaraMove move, const NaraTable *before, const NaraTable *after, int ball)
{
    const NaraPuzzle *puzzle = after->puzzle;
    double radius = puzzle->balls[ball].radius_units;
    Point from = centre_of(before, ball);
    Point to = centre_of(after, ball);

    require(fmax(fabs(creal(to) - 200), fabs(cimag(to) - 200)) <= 200 - radius, move,
            "off the table");
    for (int wall = 0; wall < puzzle->wall_count; wall++) {
        check_wall(move, puzzle->walls[wall], from, to, radius);
    }
    for (int other = 0; other < ball; other++) {
        Point was = from - centre_of(before, other);
        Point is = to - centre_of(after, other);
        require(creal(was * conj(is)) > 0, move, "through a ball");
        require(!(before->clumps[ball] >> other & 1) || cabs(is - was) < ROUNDING_UNITS, move,
                "unstuck");
    }
}

static void check_steps(NaraMove move)
{
    NaraShot shot;
    bool has_ended = false;

    require(nara_server_start(&shot, move), move, "refused");
    while (!has_ended) {
        NaraTable before = shot.table;
        require(shot.steps < NARA_SHOT_STEPS_MAX, move, "does not end");
        has_ended = nara_server_run(&shot, 1);
        require(energy_of(&shot.table) <= energy_of(&before), move, "gains energy");
        for (int ball = 0; ball < NARA_BALLS; ball++) {
            check_ball(move, &before, &shot.table, ball);
        }
    }
    require(shot.forbidden_touched || energy_of(&shot.table) == 0, move, "ends too soon");
}

Test(puzzle_properties, a_shot_ends_loses_energy_and_keeps_to_the_table_and_out_of_walls)
{
    for_shots(500, check_steps);
}

static void check_caps(NaraMove move)
{
    NaraShot whole;

    nara_server_start(&whole, move);
    nara_server_run(&whole, UINT32_MAX);
    for (int cap = 1; cap <= whole.steps + 1; cap++) {
        NaraShot shot;
        int slices = 1;
        nara_server_start(&shot, move);
        while (!nara_server_run(&shot, cap)) {
            slices++;
        }
        require(slices == (whole.steps + cap - 1) / cap, move, "ignores the cap");
        require(shot.steps == whole.steps && shot.forbidden_touched == whole.forbidden_touched &&
                    !memcmp(shot.touches, whole.touches, sizeof shot.touches) &&
                    !memcmp(shot.table.balls, whole.table.balls, sizeof shot.table.balls),
                move, "depends on the cap");
    }
}

Test(puzzle_properties, every_cap_gives_the_same_result)
{
    for_shots(10, check_caps);
}

Test(puzzle_properties, balls_start_apart_and_are_too_big_to_skip_a_wall)
{
    const double longest_move = hypot(250, 250) * 0.06;

    for (int id = 0; id < NARA_PUZZLE_COUNT; id++) {
        const NaraPuzzle *puzzle = nara_inventory_puzzle(id);
        cr_expect_not_null(memchr(puzzle->name, 0, sizeof puzzle->name));
        for (int index = 0; index < NARA_BALLS; index++) {
            const NaraBallLayout *ball = &puzzle->balls[index];
            cr_expect_gt(2 * ball->radius_units, longest_move, "puzzle %d", id);
            for (const NaraBallLayout *other = puzzle->balls; other < ball; other++) {
                cr_expect_gt(cabs(on_grid(ball->centre) - on_grid(other->centre)),
                             ball->radius_units + other->radius_units, "puzzle %d", id);
            }
        }
    }
}
