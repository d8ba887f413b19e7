/* How two keepers of a Shrine find out what the other lacks. A sync carries a digest of the whole
 * Shrine, and a salted byte for each record. A record whose byte the peer did not list is one that
 * it lacks; one that hides behind another's byte shows up under the next salt.
 * The central database uses this too. */
#ifndef NARA_HOLDINGS_H
#define NARA_HOLDINGS_H

#include "../wire.h"

uint32_t nara_holdings_digest(const NaraShrine *shrine);
void nara_holdings_read(Holdings *peer, const nara_Play *sync);
/* Fills in a sync whose `id` is set and that has no entries yet. */
void nara_holdings_write(const NaraShrine *shrine, const Holdings *peer, nara_Play *sync);

#endif
