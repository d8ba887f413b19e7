/* The Inventory holds the puzzles and draws one. Only ids cross the air, so a puzzle never changes
 * once released, and new ones go at the end. */
#ifndef NARA_PUZZLE_INVENTORY_H
#define NARA_PUZZLE_INVENTORY_H

#include <stdbool.h>
#include <stdint.h>

#define NARA_PUZZLE_COUNT 14
#define NARA_TABLE_UNITS 400
#define NARA_WALLS_MAX 4
/* A wall is everything within this distance of its line, so its ends are round. */
#define NARA_WALL_RADIUS_UNITS 4
/* Layouts lie on a grid this coarse, so that a coordinate fits in a byte. */
#define NARA_GRID_UNITS 2

/* The balls in order. The prizes come first. */
enum { NARA_PRIZES = 3, NARA_FORBIDDEN = NARA_PRIZES, NARA_WHITE, NARA_BALLS };

/* In grid steps from the bottom left corner. */
typedef struct {
    uint8_t x;
    uint8_t y;
} NaraGridPoint;

typedef struct {
    NaraGridPoint centre;
    uint8_t radius_units; /* At least 12, or one step could carry it past a ball or a wall. */
} NaraBallLayout;

typedef struct {
    NaraGridPoint from;
    NaraGridPoint to;
} NaraWallLayout;

typedef struct {
    char name[11];
    NaraBallLayout balls[NARA_BALLS];
    uint8_t wall_count;
    NaraWallLayout walls[NARA_WALLS_MAX];
    /* Of the speed at which two things meet: 0 is elastic. Restitution is what remains. */
    uint8_t ball_loss_percent;
    uint8_t wall_loss_percent; /* The table's edges too. */
    uint8_t sticky_balls;      /* A bit for each ball. */
} NaraPuzzle;

/* NULL if there is no such puzzle. */
const NaraPuzzle *nara_inventory_puzzle(uint32_t id);

/* Any puzzle but `previous_id`, which may be NARA_PUZZLE_COUNT for none. Advances `*seed`, for
 * which every value is good. */
uint8_t nara_inventory_draw(uint32_t *seed, uint8_t previous_id);

#endif
