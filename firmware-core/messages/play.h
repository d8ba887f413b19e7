/* Plays, the messages of every mode but battles, to and from bytes. docs/protocol.md says what each
 * means. This folder knows nothing of a node, so a database or a client may use it as well. */
#ifndef NARA_MESSAGES_PLAY_H
#define NARA_MESSAGES_PLAY_H

#include "holdings.h"
#include "nara.pb.h"

/* Returns the number of bytes, or 0 if the Play cannot be encoded. */
size_t nara_encode_play(const nara_Play *play, uint8_t bytes[nara_Play_size]);
/* Entries past the count are zero. */
bool nara_decode_play(const uint8_t *bytes, size_t count, nara_Play *play);

static inline NaraEntry nara_first_entry(const nara_Play *play)
{
    return (NaraEntry){ play->entries[0].player, play->entries[0].move };
}

void nara_read_sync(NaraHoldings *peer, const nara_Play *sync);
/* Fills in a sync whose `id` is set and that has no entries yet. */
void nara_write_sync(const NaraShrine *shrine, const NaraHoldings *peer, nara_Play *sync);

#endif
