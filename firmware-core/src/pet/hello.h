/* The broadcast that finds other Naras, and the answers to theirs. */
#ifndef NARA_HELLO_H
#define NARA_HELLO_H

#include "../wire/wire.h"

void nara_hello_boot(Nara *nara);
void nara_hello_settle(Nara *nara);
void nara_hello_on_timer(Nara *nara);
void nara_hello_on_answer_timer(Nara *nara);

void nara_hello_receive(Nara *nara, Opponent *sender, const NaraPacket *packet,
                        const nara_Message *message);
/* For an invite or accept whose sender recalls no game with us. */
void nara_hello_offer_record(Nara *nara, Opponent *sender, const NaraPacket *packet);

#endif
