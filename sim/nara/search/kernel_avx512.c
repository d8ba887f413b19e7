#include "sim/nara/search/kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

/* GCC 12 finds every other three-way operation by itself, but spends two on this one. */
#define MAJORITY(a, b, c)                                                                          \
    (Word) _mm512_ternarylogic_epi32((__m512i)(a), (__m512i)(b), (__m512i)(c), 0xE8)
#define LANES 16
#define WORD_TARGET __attribute__((target("avx512f")))
#include "sim/nara/search/vector_scan.h"

static bool is_supported(void)
{
    return __builtin_cpu_supports("avx512f");
}

const HashKernel hash_kernel_avx512 = { "avx512", is_supported, vector_scan };

#endif
