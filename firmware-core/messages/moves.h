/* Moves as they cross the air, and what they are worth. A move's merit is always worked out by
 * whoever hears it. The higher merit wins, and 0 is worthless or false. */
#ifndef NARA_MESSAGES_MOVES_H
#define NARA_MESSAGES_MOVES_H

#include "../puzzle/manager.h"

#define NARA_VELOCITY_BITS 9
#define NARA_COUNTER_BITS 24
#define NARA_COUNTER_MASK ((1U << NARA_COUNTER_BITS) - 1)
#define NARA_SCORE_SHIFT 17

typedef struct {
    uint32_t player;
    uint32_t move; /* As on the wire. */
} NaraEntry;

/* For velocities within range. */
uint32_t nara_pack_shot(NaraMove move);
NaraMove nara_unpack_shot(uint32_t move);

/* Plays the shot out, which takes up to 12 ms, and leaves its record in the Manager. */
NaraManagerProgress nara_play_shot(NaraManager *manager, NaraEntry entry);
/* The higher score, and then the gentler shot. */
uint32_t nara_shot_merit(const NaraRecord *record);

/* More zero bits, and then the lower counter. */
static inline uint32_t nara_hash_merit(uint32_t move)
{
    return move ? move ^ NARA_COUNTER_MASK : 0;
}

#endif
