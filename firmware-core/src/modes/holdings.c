#include "holdings.h"

#include <string.h>

#include "../numbers.h"
#include "moves.h"

_Static_assert(sizeof((nara_Play *)0)->prints.bytes == NARA_SHRINE_RECORDS, "one for each record");
_Static_assert(sizeof((nara_Play *)0)->entries == SYNC_ENTRIES_MAX * sizeof(Entry),
               "as on the wire");

static uint32_t fold(uint32_t hash, const NaraRecord *record)
{
    return nara_mix(nara_mix(hash, record->player), nara_pack_shot(record->move));
}

uint32_t nara_holdings_digest(const NaraShrine *shrine)
{
    uint32_t digest = 0;

    for (int i = 0; i < shrine->count; i++) {
        digest = fold(digest, &shrine->records[i]);
    }
    return digest;
}

void nara_holdings_read(Holdings *peer, const nara_Play *sync)
{
    peer->salt = sync->id;
    peer->digest = sync->digest;
    peer->count = (uint8_t)sync->prints.size;
    peer->is_known = true;
    memcpy(peer->prints, sync->prints.bytes, sizeof peer->prints);
}

void nara_holdings_write(const NaraShrine *shrine, const Holdings *peer, nara_Play *sync)
{
    sync->digest = nara_holdings_digest(shrine);
    sync->prints.size = shrine->count;
    for (int i = 0; i < shrine->count; i++) {
        const NaraRecord *record = &shrine->records[i];

        sync->prints.bytes[i] = (uint8_t)(fold(sync->id, record) >> 24);
        if (peer->is_known && sync->entries_count < SYNC_ENTRIES_MAX &&
            !memchr(peer->prints, (int)(fold(peer->salt, record) >> 24), peer->count)) {
            sync->entries[sync->entries_count++] =
                (nara_Entry){ record->player, nara_pack_shot(record->move) };
        }
    }
}
