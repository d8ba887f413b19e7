/* The table of nodes that we have met. A pointer into the table is good until the next
 * nara_opponent_touch(). */
#ifndef NARA_OPPONENTS_H
#define NARA_OPPONENTS_H

#include "../base/state.h"

/* NULL for a stranger. */
Opponent *nara_opponent_find(Nara *nara, uint32_t number);
/* Finds or adds it, evicting another if need be, and marks it as recent. */
Opponent *nara_opponent_touch(Nara *nara, uint32_t number);
/* A game node or gateway, which answers no invite. */
void nara_opponent_note_keeper(Nara *nara, uint32_t number);
uint32_t nara_opponent_idle_h(const Nara *nara, const Opponent *opponent);
/* Verified and recovered together; 0 for NULL. */
uint32_t nara_opponent_games(const Opponent *opponent);

static inline uint32_t nara_opponent_outcomes(const Opponent *opponent, Outcome outcome)
{
    return opponent->verified[outcome] + opponent->recovered[outcome];
}

bool nara_battery_is_low(const Nara *nara);
/* The rule of no further games against a known opponent on a low battery. */
bool nara_battery_forbids(const Nara *nara, const Opponent *opponent);

#endif
