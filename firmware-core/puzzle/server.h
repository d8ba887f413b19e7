/* The Server runs a shot a slice at a time, and scores it. */
#ifndef NARA_PUZZLE_SERVER_H
#define NARA_PUZZLE_SERVER_H

#include "chef.h"

/* Friction stops the hardest shot within this, and no collision delays that. */
#define NARA_SHOT_STEPS_MAX 197

typedef enum {
    NARA_RULE_BALLS,   /* Each prize counts once. */
    NARA_RULE_TOUCHES, /* Every touch counts. */
} NaraRule;

/* All that must cross the air for anyone to repeat a shot. */
typedef struct {
    int16_t vx; /* Units a second. */
    int16_t vy;
    uint8_t puzzle_id;
} NaraMove;

typedef struct {
    NaraTable table;
    uint8_t steps;
    uint8_t touches[NARA_PRIZES]; /* By the white ball. */
    bool forbidden_touched;
} NaraShot;

/* False, with `shot` untouched, if there is no such puzzle or the velocity is out of range. */
bool nara_server_start(NaraShot *shot, NaraMove move);

/* Runs at most `cap` more steps, and returns whether the shot has ended. */
bool nara_server_run(NaraShot *shot, uint32_t cap);

/* The score so far, which is final once the shot has ended. */
uint16_t nara_server_score(const NaraShot *shot, NaraRule rule);

static inline bool nara_is_velocity(int16_t component)
{
    return component >= -NARA_VELOCITY_MAX && component <= NARA_VELOCITY_MAX;
}

static inline uint32_t nara_speed_squared(NaraMove move)
{
    return (uint32_t)(move.vx * move.vx) + (uint32_t)(move.vy * move.vy);
}

static inline int nara_prize_points(int prize)
{
    return 10 + 5 * prize;
}

#endif
