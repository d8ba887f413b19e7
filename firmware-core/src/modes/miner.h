/* The search for the best hash, for races and co-ops: the most zero bits in one share of the
 * counters, for the text "<id>/<node>/" in hexadecimal. It rests while a battle searches. */
#ifndef NARA_MINER_H
#define NARA_MINER_H

#include "../base/state.h"

static inline bool nara_miner_is_busy(const Nara *nara)
{
    return nara->miner.next_counter != 0;
}

/* It must be idle. */
void nara_miner_start(Nara *nara, uint32_t id, uint32_t node, uint32_t share);
/* One spell. True when the share is done, and Miner.best_move is its result or 0. */
bool nara_miner_hash(Nara *nara);
/* Whether the move lies in that share, is good enough to show work, and has the bits it claims. */
bool nara_miner_verify(const Nara *nara, uint32_t id, uint32_t node, uint32_t share, uint32_t move);

#endif
