/* The table of nodes that we have met, and the points. Totals are kept beside the table, so an
 * eviction loses none. A pointer into the table is good until the next nara_opponent_touch(). */
#ifndef NARA_OPPONENTS_H
#define NARA_OPPONENTS_H

#include "state.h"

typedef enum { AWARD_PUZZLE, AWARD_RACE, AWARD_COOP } Award;

/* NULL for a stranger. */
Opponent *nara_opponent_find(Nara *nara, uint32_t number);
/* Finds or adds it, evicting another if need be, and marks it as recent. */
Opponent *nara_opponent_touch(Nara *nara, uint32_t number);
uint32_t nara_opponent_idle_h(const Nara *nara, const Opponent *opponent);
/* Verified and recovered together; 0 for NULL. */
uint32_t nara_opponent_games(const Opponent *opponent);
bool nara_battery_is_low(const Nara *nara);
/* The rule of no further games against a known opponent on a low battery. */
bool nara_battery_forbids(const Nara *nara, const Opponent *opponent);

void nara_score_find(Nara *nara, uint32_t number);
void nara_score_game(Nara *nara, uint32_t number, Outcome outcome);
void nara_score_award(Nara *nara, uint32_t host, Award mode, uint32_t round);
void nara_report_points(const Nara *nara);

#endif
