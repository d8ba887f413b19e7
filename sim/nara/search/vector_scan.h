/* The vector kernel, for any width: each lane hashes one counter.
 * Before including this, define LANES, and WORD_TARGET as the attributes that they need. */
#ifndef SIM_NARA_SEARCH_VECTOR_SCAN_H
#define SIM_NARA_SEARCH_VECTOR_SCAN_H

#include "sim/nara/search/kernel.h"

#include <string.h>

typedef uint32_t Word __attribute__((vector_size(LANES * 4)));
typedef uint64_t LanePairs __attribute__((vector_size(LANES * 4)));

#include "sim/nara/search/sha256_rounds.h"

G_STATIC_ASSERT(LANES <= HASH_MAX_LANES);

/* Sets each lane whose counter matches. The ending starts in block[word]. */
WORD_INLINE void match_lanes(const HashSpan *span, uint32_t word, uint32_t ending, Word *matches)
{
    Word state[8], block[16], digits;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        state[i] = (Word){ 0 } + span->state[i];
    }
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
        block[i] = (Word){ 0 } + span->block[i];
    }
    const uint32_t shift = span->ending_offset % 4 * 8;
    memcpy(&digits, &hash_ending_digits[ending], sizeof digits);
    block[word] += digits >> shift;
    block[word + 1] += digits << 8 << (24 - shift);

    /* The three rounds left out would only move e into h. */
    sha256_rounds(state, block, HASH_DECIDING_ROUNDS);
    *matches = (Word)(((state[4] + span->state[7]) & span->zero_mask) == 0);
}

WORD_INLINE uint32_t scan_at_word(const HashSpan *span, uint32_t word)
{
    uint32_t ending = span->first_ending;
    for (; ending <= span->last_ending; ending += LANES) {
        Word matches;
        match_lanes(span, word, ending, &matches);

        uint64_t any = 0;
#pragma GCC unroll 8
        for (int pair = 0; pair < LANES / 2; pair++) {
            any |= ((LanePairs)matches)[pair];
        }
        if (G_UNLIKELY(any)) {
            uint32_t lane = 0;
            while (!matches[lane]) {
                lane++;
            }
            return ending + lane;
        }
    }
    return ending;
}

static WORD_TARGET uint32_t vector_scan(const HashSpan *span)
{
    const uint32_t word = span->ending_offset / 4;
    return word == HASH_USUAL_WORD ? scan_at_word(span, HASH_USUAL_WORD) : scan_at_word(span, word);
}

#endif
