/* Cheats whose every counter verifies. They work out a battle's outcome ahead of their opponent,
 * with hashes that are charged to their own board. */
#ifndef SIM_NARA_CHEATS_ODDS_H
#define SIM_NARA_CHEATS_ODDS_H

#include "sim/nara/cheats/cheat.h"

/* On an invite, rigs the number that the core is about to draw for its accept. */
void odds_grind(Cheater *cheater, const DecodedPacket *heard);
/* Gives up whenever the opponent must, since a draw pays more than a win. */
bool odds_force_draw(Cheater *cheater, DecodedPacket *decoded);
/* Withholds a turn that loses. */
bool odds_walk_away(Cheater *cheater, DecodedPacket *decoded);

#endif
