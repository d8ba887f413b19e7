/* How two keepers of a Shrine find out what the other lacks. A sync carries a digest of the whole
 * Shrine, and a print, which is a salted byte, for each record. A record whose print the peer did
 * not list is one that it lacks; one that hides behind another's shows up under the next salt. */
#ifndef NARA_MESSAGES_HOLDINGS_H
#define NARA_MESSAGES_HOLDINGS_H

#include "moves.h"

#define NARA_SYNC_ENTRIES_MAX 6

/* What another keeper of a Shrine last said that it holds. */
typedef struct {
    uint32_t salt;
    uint32_t digest;
    uint8_t prints[NARA_SHRINE_RECORDS];
    uint8_t count;
    bool is_known;
} NaraHoldings;

uint32_t nara_holdings_digest(const NaraShrine *shrine);
uint8_t nara_holdings_print(uint32_t salt, const NaraRecord *record);
/* False too if the peer has not said what it holds. */
bool nara_holdings_lack(const NaraHoldings *peer, const NaraRecord *record);

#endif
