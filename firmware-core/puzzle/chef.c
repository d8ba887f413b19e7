/* A step plans each ball's move, lets whatever is in the way shorten it, and only then makes it.
 * Balls that are stuck together form a clump, with one velocity and one move, that never turns. */
#include "chef.h"

#include "vector.h"

/* One unit a second, as a speed. */
#define UNIT_SPEED (NARA_UNIT / 1000 * NARA_STEP_MS)
/* The speed lost in a step, at 30 units a second squared. */
#define FRICTION (30 * UNIT_SPEED * NARA_STEP_MS / 1000)
/* Halvings of a move that meets a wall. They leave the ball less than 0.1 units short of it. */
#define WALL_SEARCH_ROUNDS 8

typedef struct {
    NaraTable *table;
    NaraVector targets[NARA_BALLS]; /* Where each move ends. */
} Step;

static NaraVector from_grid(NaraGridPoint point)
{
    return (NaraVector){ point.x * NARA_GRID_UNITS * NARA_UNIT,
                         point.y * NARA_GRID_UNITS * NARA_UNIT };
}

static inline int32_t radius_of(const NaraTable *table, int ball)
{
    return table->puzzle->balls[ball].radius_units * NARA_UNIT;
}

static inline bool are_clumped(const NaraTable *table, int ball, int other)
{
    return table->clumps[ball] >> other & 1;
}

static int32_t mass_of(const NaraTable *table, int ball)
{
    int32_t mass = 0;

    for (int other = 0; other < NARA_BALLS; other++) {
        mass += are_clumped(table, ball, other);
    }
    return mass;
}

static inline NaraVector velocity_of(const NaraTable *table, int ball)
{
    return times(table->balls[ball].heading, table->balls[ball].speed);
}

static void set_velocity(NaraTable *table, int ball, NaraVector velocity)
{
    NaraVector heading = direction_of(velocity);
    int32_t speed = along(velocity, heading);

    for (int other = 0; other < NARA_BALLS; other++) {
        if (are_clumped(table, ball, other)) {
            table->balls[other].heading = heading;
            table->balls[other].speed = speed;
        }
    }
    table->moving |= table->clumps[ball];
}

static void set_move(Step *step, int ball, NaraVector move)
{
    for (int other = 0; other < NARA_BALLS; other++) {
        if (are_clumped(step->table, ball, other)) {
            step->targets[other] = plus(step->table->balls[other].centre, move);
        }
    }
}

static inline NaraVector move_of(const Step *step, int ball)
{
    return minus(step->targets[ball], step->table->balls[ball].centre);
}

/* The change of speed that stops an approach and sends back what is not lost. */
static int32_t rebound(int32_t approach, uint8_t loss_percent)
{
    return 2 * approach - approach / 100 * loss_percent;
}

static void push(NaraTable *table, int ball, NaraVector direction, int32_t speed)
{
    set_velocity(table, ball, plus(velocity_of(table, ball), times(direction, speed)));
}

/* Off an edge or a wall that faces along `normal`. */
static void bounce(NaraTable *table, int ball, NaraVector normal)
{
    int32_t approach = -along(velocity_of(table, ball), normal);

    if (approach > 0) {
        push(table, ball, normal, rebound(approach, table->puzzle->wall_loss_percent));
    }
}

/* Along one axis, 1 or -1 if `*centre` has reached the low or the high edge, on which it is put. */
static inline int keep_on_table(int32_t *centre, int32_t radius)
{
    int32_t highest = NARA_TABLE_UNITS * NARA_UNIT - radius;

    if (*centre > radius && *centre < highest) {
        return 0;
    }
    *centre = *centre <= radius ? radius : highest;
    return *centre == radius ? 1 : -1;
}

static void meet_edges(Step *step, int ball)
{
    int32_t radius = radius_of(step->table, ball);
    int facing_x = keep_on_table(&step->targets[ball].x, radius);
    int facing_y = keep_on_table(&step->targets[ball].y, radius);

    if (facing_x || facing_y) {
        set_move(step, ball, move_of(step, ball));
        bounce(step->table, ball, (NaraVector){ facing_x * WHOLE, 0 });
        bounce(step->table, ball, (NaraVector){ 0, facing_y * WHOLE });
    }
}

/* To `point` from the nearest point of a wall's line. */
static inline NaraVector offset_from_wall(const NaraTable *table, int index, NaraVector point)
{
    const NaraWall *wall = &table->walls[index];
    NaraVector offset = minus(point, from_grid(table->puzzle->walls[index].from));
    int32_t run = along(offset, wall->direction);

    run = run < 0 ? 0 : run > wall->length ? wall->length : run;
    return minus(offset, times(wall->direction, run));
}

/* Whether `move` would put any of a ball's clump into a wall. If so, `away` points out of it. */
static bool is_blocked(const NaraTable *table, int ball, NaraVector move, NaraVector *away)
{
    for (int other = 0; other < NARA_BALLS; other++) {
        if (!are_clumped(table, ball, other)) {
            continue;
        }
        NaraVector target = plus(table->balls[other].centre, move);
        int32_t reach = radius_of(table, other) + NARA_WALL_RADIUS_UNITS * NARA_UNIT;
        for (int wall = 0; wall < table->puzzle->wall_count; wall++) {
            NaraVector offset = offset_from_wall(table, wall, target);
            if (is_within(offset, reach)) {
                *away = offset;
                return true;
            }
        }
    }
    return false;
}

/* A ball only ever stops clear of every wall, and no move is long enough to get from clear on one
 * side to clear on the other. So none passes through. */
static void meet_walls(Step *step, int ball)
{
    NaraVector clear = { 0, 0 };
    NaraVector stride = move_of(step, ball);
    NaraVector away;

    if (!is_blocked(step->table, ball, stride, &away)) {
        return;
    }
    for (int round = 0; round < WALL_SEARCH_ROUNDS; round++) {
        stride = (NaraVector){ stride.x / 2, stride.y / 2 };
        if (!is_blocked(step->table, ball, plus(clear, stride), &away)) {
            clear = plus(clear, stride);
        }
    }
    set_move(step, ball, clear);
    bounce(step->table, ball, direction_of(away));
}

static void clear_walls(Step *step)
{
    const NaraTable *table = step->table;

    for (unsigned balls = table->puzzle->wall_count ? table->moving : 0; balls;
         balls &= balls - 1) {
        meet_walls(step, __builtin_ctz(balls));
    }
}

static bool is_sticky_pair(const NaraTable *table, int first, int second)
{
    return table->puzzle->sticky_balls & (1 << first | 1 << second);
}

static void exchange_momentum(NaraTable *table, int first, int second, NaraVector normal)
{
    int32_t approach = along(minus(velocity_of(table, first), velocity_of(table, second)), normal);
    int32_t first_mass = mass_of(table, first);
    int32_t second_mass = mass_of(table, second);
    int32_t share =
        rebound(approach, table->puzzle->ball_loss_percent) / (first_mass + second_mass);

    push(table, first, normal, -share * second_mass);
    push(table, second, normal, share * first_mass);
}

/* For two balls whose moves end within `reach`. False if they move apart, and so miss. */
static bool collide(Step *step, int first, int second, int32_t reach)
{
    NaraTable *table = step->table;
    int32_t before = length_of(minus(table->balls[second].centre, table->balls[first].centre));
    int32_t after = length_of(minus(step->targets[second], step->targets[first]));

    if (after >= before) {
        return false;
    }
    int32_t kept = before > reach ? fraction_of(before - reach, before - after) : 0;
    set_move(step, first, times(move_of(step, first), kept));
    set_move(step, second, times(move_of(step, second), kept));
    if (!is_sticky_pair(table, first, second)) {
        exchange_momentum(table, first, second,
                          direction_of(minus(step->targets[second], step->targets[first])));
    }
    return true;
}

static uint32_t meet_balls(Step *step)
{
    const NaraTable *table = step->table;
    unsigned moving = table->moving;
    uint32_t contacts = 0;

    for (int first = 0; first < NARA_BALLS; first++) {
        /* Most pairs are at rest, and this loop is where a shot's time goes. */
        unsigned others = (moving >> first & 1 ? (1U << NARA_BALLS) - 1 : moving) &
                          ~(table->clumps[first] | ((1U << first) - 1));
        for (; others; others &= others - 1) {
            int second = __builtin_ctz(others);
            int32_t reach = radius_of(table, first) + radius_of(table, second);
            if (is_within(minus(step->targets[second], step->targets[first]), reach) &&
                collide(step, first, second, reach)) {
                contacts |= NARA_CONTACT(first, second);
            }
        }
    }
    return contacts;
}

/* Makes one clump of two, with the momentum of both. */
static void join(NaraTable *table, int first, int second)
{
    NaraVector velocity = velocity_of(table, first);
    NaraVector difference = minus(velocity_of(table, second), velocity);
    int32_t second_mass = mass_of(table, second);
    int32_t share = WHOLE / (mass_of(table, first) + second_mass) * second_mass;
    uint8_t clump = table->clumps[first] | table->clumps[second];

    for (int ball = 0; ball < NARA_BALLS; ball++) {
        if (clump >> ball & 1) {
            table->clumps[ball] = clump;
        }
    }
    set_velocity(table, first, plus(velocity, times(difference, share)));
}

static void join_sticky_pairs(NaraTable *table, uint32_t contacts)
{
    for (; contacts; contacts &= contacts - 1) {
        int first = __builtin_ctz(contacts) / NARA_BALLS;
        int second = __builtin_ctz(contacts) % NARA_BALLS;
        if (is_sticky_pair(table, first, second)) {
            join(table, first, second);
        }
    }
}

void nara_chef_lay(NaraTable *table, const NaraPuzzle *puzzle, int16_t vx, int16_t vy)
{
    *table = (NaraTable){ .puzzle = puzzle };
    for (int ball = 0; ball < NARA_BALLS; ball++) {
        table->balls[ball].centre = from_grid(puzzle->balls[ball].centre);
        table->clumps[ball] = (uint8_t)(1 << ball);
    }
    for (int wall = 0; wall < puzzle->wall_count; wall++) {
        NaraVector span =
            minus(from_grid(puzzle->walls[wall].to), from_grid(puzzle->walls[wall].from));
        NaraVector direction = direction_of(span);
        table->walls[wall] = (NaraWall){ direction, along(span, direction) };
    }
    set_velocity(table, NARA_WHITE, (NaraVector){ vx * UNIT_SPEED, vy * UNIT_SPEED });
}

uint32_t nara_chef_step(NaraTable *table)
{
    Step step;

    step.table = table;
    for (int ball = 0; ball < NARA_BALLS; ball++) {
        step.targets[ball] = table->balls[ball].centre;
        if (table->moving >> ball & 1) {
            step.targets[ball] = plus(step.targets[ball], velocity_of(table, ball));
        }
    }
    for (unsigned balls = table->moving; balls; balls &= balls - 1) {
        meet_edges(&step, __builtin_ctz(balls));
    }
    clear_walls(&step);

    uint32_t contacts = meet_balls(&step);
    if (contacts) {
        /* A shortened move may end in the tip of a wall that the whole move would have passed. */
        clear_walls(&step);
        join_sticky_pairs(table, contacts);
    }

    for (unsigned balls = table->moving; balls; balls &= balls - 1) {
        int index = __builtin_ctz(balls);
        NaraBall *ball = &table->balls[index];
        ball->centre = step.targets[index];
        ball->speed = ball->speed > FRICTION ? ball->speed - FRICTION : 0;
        if (!ball->speed) {
            table->moving ^= 1 << index;
        }
    }
    return contacts;
}
