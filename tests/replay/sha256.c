#include "tests/replay/sha256.h"

#include <string.h>

typedef uint32_t Word;
#define WORD_TARGET
#include "sim/nara/search/sha256_rounds.h"

#define BLOCK_BYTES 64
#define LENGTH_BYTES 8

void sha256_digest(void *context, const uint8_t *bytes, size_t count,
                   uint8_t digest[NARA_DIGEST_BYTES])
{
    (void)context;
    Word state[8];
    memcpy(state, sha256_initial_state, sizeof state);
    for (size_t start = 0; start <= count + LENGTH_BYTES; start += BLOCK_BYTES) {
        Word block[16] = { 0 };
        for (size_t at = start; at <= count && at < start + BLOCK_BYTES; at++) {
            block[at / 4 % 16] |= (Word)(at < count ? bytes[at] : 0x80) << (24 - at % 4 * 8);
        }
        if (start + BLOCK_BYTES > count + LENGTH_BYTES) {
            block[15] = count * 8;
        }
        Word working[8];
        memcpy(working, state, sizeof working);
        sha256_rounds(working, block, 64);
        for (size_t i = 0; i < 8; i++) {
            state[i] += working[i];
        }
    }
    for (size_t at = 0; at < NARA_DIGEST_BYTES; at++) {
        digest[at] = (uint8_t)(state[at / 4] >> (24 - at % 4 * 8));
    }
}
