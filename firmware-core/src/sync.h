/* Makes Shrines the same: a gateway's, those of the game nodes and gateways that hear it, and the
 * central database's. A gateway asks at intervals, and each side answers for as long as the two
 * differ, so nothing is acknowledged and any message may be lost. */
#ifndef NARA_SYNC_H
#define NARA_SYNC_H

#include "wire.h"

void nara_sync_boot(Nara *nara);
void nara_sync_receive(Nara *nara, Link link, const nara_Play *play);
void nara_sync_on_radio_timer(Nara *nara);
void nara_sync_on_backhaul_timer(Nara *nara);
/* Recomputes one shot that a sync brought. */
void nara_sync_on_review_timer(Nara *nara);

#endif
