/* SHA-256's rounds (FIPS 180-4, section 6.2.2), on one word or on a vector of them.
 * Before including this, define the type Word, and WORD_TARGET as the attributes that it needs. */
#ifndef SIM_NARA_SEARCH_SHA256_ROUNDS_H
#define SIM_NARA_SEARCH_SHA256_ROUNDS_H

#include "sim/nara/search/sha256_constants.h"

#ifndef __clang__
#pragma GCC optimize("no-tree-reassoc") /* Keeps the order of the sums below. */
#endif

#define WORD_INLINE static inline __attribute__((always_inline)) WORD_TARGET

#define ROTATE(word, bits) ((word) >> (bits) | (word) << (32 - (bits)))
#ifndef MAJORITY
#define MAJORITY(a, b, c) ((b) ^ (((a) ^ (b)) & ((b) ^ (c))))
#endif

/* Leaves the working variables a to h in `state`, and overwrites `block`. */
WORD_INLINE void sha256_rounds(Word state[8], Word block[16], int rounds)
{
    Word a = state[0], b = state[1], c = state[2], d = state[3];
    Word e = state[4], f = state[5], g = state[6], h = state[7];

#ifndef __SANITIZE_ADDRESS__ /* Instrumenting every round would add a minute to the build. */
#pragma GCC unroll 64
#endif
    for (int round = 0; round < rounds; round++) {
        if (round >= 16) {
            const Word early = block[(round - 15) % 16], late = block[(round - 2) % 16];
            block[round % 16] =
                block[round % 16] + (ROTATE(early, 7) ^ ROTATE(early, 18) ^ early >> 3) +
                block[(round - 7) % 16] + (ROTATE(late, 17) ^ ROTATE(late, 19) ^ late >> 10);
        }
        /* Each sum takes its terms as they become ready. Adding d early and taking it out again
         * costs one operation, but leaves only three in the chain from one round to the next. */
        const Word next_e = block[round % 16] + sha256_round_constants[round] + h + d +
                            (g ^ (e & (f ^ g))) + (ROTATE(e, 6) ^ ROTATE(e, 11) ^ ROTATE(e, 25));
        const Word next_a =
            next_e - d + MAJORITY(a, b, c) + (ROTATE(a, 2) ^ ROTATE(a, 13) ^ ROTATE(a, 22));
        h = g, g = f, f = e, e = next_e;
        d = c, c = b, b = a, a = next_a;
    }
    state[0] = a, state[1] = b, state[2] = c, state[3] = d;
    state[4] = e, state[5] = f, state[6] = g, state[7] = h;
}

#endif
