/* Up to four neighbours split a range of counters and look for the best hash together. Each sends
 * one broadcast and nobody waits for anybody: what is in when the time is up counts. */
#ifndef NARA_COOP_H
#define NARA_COOP_H

#include "../wire.h"

void nara_coop_take_own_share(Nara *nara, uint32_t move);

#endif
