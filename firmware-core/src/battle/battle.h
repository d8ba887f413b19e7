/* One battle at a time, from invite to result. docs/protocol.md has the state machine. */
#ifndef NARA_BATTLE_H
#define NARA_BATTLE_H

#include "../wire/wire.h"

/* False if the invite could not be sent. */
bool nara_battle_invite(Nara *nara, uint32_t peer, uint8_t hop_limit);
void nara_battle_receive(Nara *nara, const NaraPacket *packet, const nara_Message *message);
/* One spell of the search. At its end, TIMER_BATTLE is due. */
void nara_battle_hash(Nara *nara);
void nara_battle_on_timer(Nara *nara);

#endif
