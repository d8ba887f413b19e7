#include "inventory.h"

#include <stddef.h>

/* clang-format off */
#define AT(x, y) { (x) / NARA_GRID_UNITS, (y) / NARA_GRID_UNITS }
#define BALL(x, y, radius) { AT(x, y), radius }
#define WALL(x1, y1, x2, y2) { AT(x1, y1), AT(x2, y2) }

/* The balls are the prizes worth 10, 15 and 20, then the forbidden one and the white one.
 * The first two layouts are those of guiltygyoza's physics-puzzle-starknet. */
static const NaraPuzzle puzzles[NARA_PUZZLE_COUNT] = {
    { .name = "Line-up",
      .balls = { BALL(300, 250, 20), BALL(200, 250, 20), BALL(100, 250, 20),
                 BALL(200, 350, 20), BALL(200, 100, 20) } },
    { .name = "Scatter",
      .balls = { BALL(80, 130, 20), BALL(140, 340, 20), BALL(300, 300, 20),
                 BALL(230, 150, 20), BALL(180, 60, 20) } },
    { .name = "Planets",
      .balls = { BALL(110, 200, 44), BALL(230, 300, 26), BALL(320, 210, 12),
                 BALL(330, 80, 30), BALL(190, 70, 16) } },
    { .name = "Eclipse",
      .balls = { BALL(70, 260, 22), BALL(330, 260, 18), BALL(200, 344, 16),
                 BALL(200, 190, 50), BALL(200, 60, 14) } },
    { .name = "Mirror",
      .balls = { BALL(310, 190, 20), BALL(240, 320, 20), BALL(130, 270, 20),
                 BALL(60, 350, 20), BALL(70, 60, 20) },
      .wall_count = 2,
      .walls = { WALL(0, 150, 190, 150), WALL(280, 0, 400, 120) } },
    { .name = "Diamond",
      .balls = { BALL(290, 170, 20), BALL(230, 300, 20), BALL(110, 220, 20),
                 BALL(200, 196, 12), BALL(190, 70, 20) },
      .wall_count = 4,
      .walls = { WALL(0, 140, 140, 0), WALL(260, 0, 400, 140),
                 WALL(400, 260, 260, 400), WALL(140, 400, 0, 260) } },
    { .name = "Funnel",
      .balls = { BALL(190, 250, 18), BALL(270, 320, 18), BALL(120, 330, 18),
                 BALL(350, 230, 20), BALL(120, 50, 16) },
      .wall_count = 2,
      .walls = { WALL(0, 90, 156, 190), WALL(400, 90, 244, 190) } },
    { .name = "Clay",
      .balls = { BALL(150, 160, 20), BALL(270, 230, 20), BALL(220, 330, 20),
                 BALL(110, 290, 20), BALL(80, 60, 20) },
      .ball_loss_percent = 70 },
    { .name = "Pillows",
      .balls = { BALL(110, 170, 24), BALL(200, 310, 22), BALL(310, 250, 20),
                 BALL(220, 170, 16), BALL(70, 60, 20) },
      .wall_loss_percent = 35 },
    { .name = "Burr",
      .balls = { BALL(200, 140, 16), BALL(150, 240, 22), BALL(220, 320, 22),
                 BALL(310, 220, 20), BALL(260, 60, 20) },
      .sticky_balls = 1 << 0 },
    { .name = "Snowball",
      .balls = { BALL(110, 150, 12), BALL(230, 180, 12), BALL(250, 280, 14),
                 BALL(120, 290, 22), BALL(70, 70, 34) },
      .sticky_balls = 1 << NARA_WHITE },
    { .name = "Pinball",
      .balls = { BALL(260, 290, 24), BALL(120, 290, 24), BALL(180, 190, 16),
                 BALL(170, 40, 20), BALL(372, 40, 14) },
      .wall_count = 4,
      .walls = { WALL(340, 0, 340, 230), WALL(400, 310, 310, 400),
                 WALL(0, 150, 110, 80), WALL(340, 150, 230, 80) } },
    { .name = "Vault",
      .balls = { BALL(90, 200, 20), BALL(200, 340, 20), BALL(200, 220, 14),
                 BALL(330, 90, 24), BALL(130, 50, 14) },
      .wall_count = 2,
      .walls = { WALL(136, 240, 200, 150), WALL(200, 150, 264, 240) },
      .ball_loss_percent = 20 },
    { .name = "Medley",
      .balls = { BALL(280, 150, 34), BALL(230, 300, 14), BALL(100, 310, 20),
                 BALL(70, 200, 16), BALL(80, 60, 18) },
      .wall_count = 3,
      .walls = { WALL(120, 230, 190, 170), WALL(400, 290, 290, 400), WALL(300, 0, 400, 60) },
      .ball_loss_percent = 15, .wall_loss_percent = 10, .sticky_balls = 1 << 2 },
};
/* clang-format on */

const NaraPuzzle *nara_inventory_puzzle(uint32_t id)
{
    return id < NARA_PUZZLE_COUNT ? &puzzles[id] : NULL;
}

uint8_t nara_inventory_draw(uint32_t *seed, uint8_t previous_id)
{
    uint32_t choices = NARA_PUZZLE_COUNT - (previous_id < NARA_PUZZLE_COUNT);

    /* A counter, scrambled so that neighbouring seeds give unrelated draws. */
    *seed += 0x9E3779B9U;
    uint32_t bits = (*seed ^ *seed >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;

    uint32_t id = (bits >> 16) % choices;
    return (uint8_t)(id + (id >= previous_id));
}
