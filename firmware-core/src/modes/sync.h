/* Makes Shrines the same: a gateway's, those of the game nodes and gateways that hear it, and the
 * central database's. A gateway asks at intervals, and each side answers for as long as the two
 * differ, so nothing is acknowledged and any message may be lost. */
#ifndef NARA_SYNC_H
#define NARA_SYNC_H

#include "../wire/wire.h"

void nara_sync_boot(Nara *nara);
void nara_sync_on_review_timer(Nara *nara);
void nara_sync_on_radio_timer(Nara *nara);
void nara_sync_on_backhaul_timer(Nara *nara);
void nara_sync_hear(Nara *nara, const NaraPacket *packet, const nara_Play *play);
/* A message from the central database. */
void nara_sync_receive_backhaul(Nara *nara, const uint8_t *bytes, size_t count);

#endif
