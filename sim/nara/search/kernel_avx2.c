#include "sim/nara/search/kernel.h"

#ifdef __x86_64__

#define LANES 8
#define WORD_TARGET __attribute__((target("avx2")))
#include "sim/nara/search/vector_scan.h"

static bool is_supported(void)
{
    return __builtin_cpu_supports("avx2");
}

const HashKernel hash_kernel_avx2 = { "avx2", is_supported, vector_scan };

#endif
