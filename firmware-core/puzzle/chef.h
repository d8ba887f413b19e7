/* The Chef advances the balls by one time step, in integers, so that every processor gets the same
 * bits. docs/puzzle.md gives the physics. Not modelled: spin, and mass that grows with size. */
#ifndef NARA_PUZZLE_CHEF_H
#define NARA_PUZZLE_CHEF_H

#include "inventory.h"

/* Lengths are in millionths of the table's unit, and speeds in those per step. */
#define NARA_UNIT 1000000
#define NARA_STEP_MS 60
/* Each component of a shot's velocity, in units a second, is within this of zero. */
#define NARA_VELOCITY_MAX 250

/* The bit that reports a contact between two balls, of which `first` is the lower. */
#define NARA_CONTACT(first, second) (UINT32_C(1) << ((first)*NARA_BALLS + (second)))

typedef struct {
    int32_t x;
    int32_t y;
} NaraVector;

typedef struct {
    NaraVector centre;
    NaraVector heading; /* Of length 2^30. */
    int32_t speed;
} NaraBall;

typedef struct {
    NaraVector direction; /* Of length 2^30. */
    int32_t length;
} NaraWall;

/* Holds no pointer into itself, so it may be copied. */
typedef struct {
    const NaraPuzzle *puzzle;
    NaraBall balls[NARA_BALLS];
    NaraWall walls[NARA_WALLS_MAX];
    uint8_t clumps[NARA_BALLS]; /* For each ball, a bit for itself and for each stuck to it. */
    uint8_t moving;             /* A bit for each ball. */
} NaraTable;

/* Lays out `puzzle`, which must outlive the table, and strikes the white ball. */
void nara_chef_lay(NaraTable *table, const NaraPuzzle *puzzle, int16_t vx, int16_t vy);

/* Returns a NARA_CONTACT bit for each pair that collided. */
uint32_t nara_chef_step(NaraTable *table);

#endif
