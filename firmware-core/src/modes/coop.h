/* Up to four neighbours split a range of counters and look for the best hash together. Each sends
 * one broadcast and nobody waits for anybody: what is in when the time is up counts. */
#ifndef NARA_COOP_H
#define NARA_COOP_H

#include "../wire/wire.h"

void nara_coop_boot(Nara *nara);
void nara_coop_on_call_timer(Nara *nara);
void nara_coop_on_timer(Nara *nara);
void nara_coop_hear(Nara *nara, const NaraPacket *packet, const nara_Play *play);
void nara_coop_take_own_share(Nara *nara, uint32_t move);

#endif
