/* The kernel for x86's SHA instructions. Each must wait for the one before it in the same hash,
 * so two hashes are interleaved. */
#include "sim/nara/search/kernel.h"

#ifdef __x86_64__

#include "sim/nara/search/sha256_constants.h"

#include <cpuid.h>
#include <immintrin.h>

#define SHA_TARGET __attribute__((target("sha,sse4.1")))
#define SHA_INLINE static inline __attribute__((always_inline)) SHA_TARGET
#define HASHES 2

typedef struct {
    __m128i abef, cdgh; /* The working variables, from the highest lane down. */
    __m128i quads[4];   /* The latest 16 words of the message schedule. */
} Hash;

SHA_INLINE __m128i load_quad(const uint32_t *words)
{
    return _mm_loadu_si128((const __m128i *)words);
}

/* The part of the ending's digits that falls in this quad of the block. */
SHA_INLINE __m128i place_digits(const HashSpan *span, uint32_t quad, uint32_t ending)
{
    const __m128i offsets = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    const __m128i digit_indexes =
        _mm_sub_epi8(offsets, _mm_set1_epi8((char)(span->ending_offset - quad * 16)));
    /* Digits 0 to 2 are in bytes 3 to 1. Any other index picks byte 0, which is zero. */
    return _mm_shuffle_epi8(_mm_cvtsi32_si128((int)hash_ending_digits[ending]),
                            _mm_subs_epu8(_mm_set1_epi8(3), digit_indexes));
}

SHA_INLINE void start_hash(Hash *hash, const HashSpan *span, uint32_t word, uint32_t ending)
{
    const uint32_t *state = span->state;
    hash->abef = _mm_set_epi32(state[0], state[1], state[4], state[5]);
    hash->cdgh = _mm_set_epi32(state[2], state[3], state[6], state[7]);
#pragma GCC unroll 4
    for (uint32_t quad = 0; quad < 4; quad++) {
        hash->quads[quad] = load_quad(&span->block[quad * 4]);
        if (quad == word / 4 || quad == (word + 1) / 4) {
            hash->quads[quad] = _mm_add_epi32(hash->quads[quad], place_digits(span, quad, ending));
        }
    }
}

SHA_INLINE void four_rounds(Hash *hash, int quad)
{
    __m128i *words = &hash->quads[quad % 4];
    if (quad >= 4) {
        const __m128i latest = hash->quads[(quad - 1) % 4];
        const __m128i seventh_last = _mm_alignr_epi8(latest, hash->quads[(quad - 2) % 4], 4);
        const __m128i early = _mm_sha256msg1_epu32(*words, hash->quads[(quad - 3) % 4]);
        *words = _mm_sha256msg2_epu32(_mm_add_epi32(early, seventh_last), latest);
    }
    const __m128i inputs = _mm_add_epi32(*words, load_quad(&sha256_round_constants[quad * 4]));
    hash->cdgh = _mm_sha256rnds2_epu32(hash->cdgh, hash->abef, inputs);
    hash->abef = _mm_sha256rnds2_epu32(hash->abef, hash->cdgh, _mm_shuffle_epi32(inputs, 0x0E));
}

SHA_INLINE uint32_t scan_at_word(const HashSpan *span, uint32_t word)
{
    uint32_t ending = span->first_ending;
    for (; ending <= span->last_ending; ending += HASHES) {
        Hash hashes[HASHES];
#pragma GCC unroll 4
        for (int i = 0; i < HASHES; i++) {
            start_hash(&hashes[i], span, word, ending + i);
        }
#pragma GCC unroll 16
        for (int quad = 0; quad < 16; quad++) {
#pragma GCC unroll 4
            for (int i = 0; i < HASHES; i++) {
                four_rounds(&hashes[i], quad);
            }
        }
        /* Nothing reads abef, so the compiler drops the last two rounds. */
#pragma GCC unroll 4
        for (int i = 0; i < HASHES; i++) {
            const uint32_t h = (uint32_t)_mm_cvtsi128_si32(hashes[i].cdgh);
            if (G_UNLIKELY(((h + span->state[7]) & span->zero_mask) == 0)) {
                return ending + i;
            }
        }
    }
    return ending;
}

static SHA_TARGET uint32_t scan(const HashSpan *span)
{
    const uint32_t word = span->ending_offset / 4;
    return word == HASH_USUAL_WORD ? scan_at_word(span, HASH_USUAL_WORD) : scan_at_word(span, word);
}

static bool is_supported(void)
{
    /* Clang 14's __builtin_cpu_supports does not know "sha". */
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_SHA);
}

const HashKernel hash_kernel_sha = { "sha", is_supported, scan };

#endif
