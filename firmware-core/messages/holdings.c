#include "holdings.h"

#include <string.h>

#include "mix.h"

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

uint8_t nara_holdings_print(uint32_t salt, const NaraRecord *record)
{
    return (uint8_t)(fold(salt, record) >> 24);
}

bool nara_holdings_lack(const NaraHoldings *peer, const NaraRecord *record)
{
    return peer->is_known &&
           !memchr(peer->prints, nara_holdings_print(peer->salt, record), peer->count);
}
