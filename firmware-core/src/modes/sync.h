/* Makes Shrines the same: a gateway's, those of the game nodes and gateways that hear it, and the
 * central database's. A gateway asks at intervals, and each side answers for as long as the two
 * differ, so nothing is acknowledged and any message may be lost. */
#ifndef NARA_SYNC_H
#define NARA_SYNC_H

#include "../wire.h"

/* A message from the central database. */
void nara_sync_receive_backhaul(Nara *nara, const uint8_t *bytes, size_t count);

#endif
