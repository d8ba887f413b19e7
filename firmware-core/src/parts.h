/* Calls the parts of the game as parts.def lists them, and declares the functions that it names. */
#ifndef NARA_PARTS_H
#define NARA_PARTS_H

#include "wire.h"

typedef void HearFunc(Nara *nara, const NaraPacket *packet, const nara_Play *play);

static inline void nara_parts_ignore(Nara *nara, const NaraPacket *packet, const nara_Play *play)
{
    (void)nara;
    (void)packet;
    (void)play;
}

#define UNHEARD nara_parts_ignore
#define BOOT(who, function) void function(Nara *nara);
#define TIMER(timer, function) void function(Nara *nara);
#define PLAY(type, name, player, keeper) HearFunc player, keeper;
#include "parts.def"

void nara_parts_boot(Nara *nara);
void nara_parts_on_timer(Nara *nara, Timer timer);
/* For a packet whose type is FIRST_PLAY_TYPE or above. */
void nara_parts_receive_play(Nara *nara, const NaraPacket *packet);

#endif
