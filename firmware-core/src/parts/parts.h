/* Calls the parts of the game as parts.def lists them. */
#ifndef NARA_PARTS_H
#define NARA_PARTS_H

#include "../wire/wire.h"

extern const char *const nara_message_names[MESSAGE_COUNT];

void nara_parts_boot(Nara *nara);
void nara_parts_on_timer(Nara *nara, Timer timer);
/* For a packet whose type is FIRST_PLAY_TYPE or above. */
void nara_parts_receive_play(Nara *nara, const NaraPacket *packet);

#endif
