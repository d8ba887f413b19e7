#include "moves.h"

#define VELOCITY_MASK ((1U << NARA_VELOCITY_BITS) - 1)

_Static_assert(2 * NARA_VELOCITY_MAX * NARA_VELOCITY_MAX < 1 << NARA_SCORE_SHIFT,
               "speed only breaks ties");

uint32_t nara_pack_shot(NaraMove move)
{
    return (uint32_t)(move.puzzle_id << 2 * NARA_VELOCITY_BITS |
                      (move.vx + NARA_VELOCITY_MAX) << NARA_VELOCITY_BITS |
                      (move.vy + NARA_VELOCITY_MAX));
}

NaraMove nara_unpack_shot(uint32_t move)
{
    uint32_t puzzle_id = move >> 2 * NARA_VELOCITY_BITS;

    return (NaraMove){ .puzzle_id = puzzle_id < UINT8_MAX ? (uint8_t)puzzle_id : UINT8_MAX,
                       .vx = (int16_t)((move >> NARA_VELOCITY_BITS & VELOCITY_MASK) -
                                       NARA_VELOCITY_MAX),
                       .vy = (int16_t)((move & VELOCITY_MASK) - NARA_VELOCITY_MAX) };
}

NaraManagerProgress nara_play_shot(NaraManager *manager, NaraEntry entry)
{
    manager->record.score = 0;
    nara_manager_take(manager, entry.player, nara_unpack_shot(entry.move));
    return nara_manager_continue(manager, NARA_SHOT_STEPS_MAX);
}

uint32_t nara_shot_merit(const NaraRecord *record)
{
    return record->score
               ? ((record->score + 1U) << NARA_SCORE_SHIFT) - 1 - nara_speed_squared(record->move)
               : 0;
}
