/* Four lanes, which every 64-bit processor has: SSE2 on x86, NEON on Arm. */
#define LANES 4
#define WORD_TARGET
#include "sim/nara/search/vector_scan.h"

static bool is_supported(void)
{
    return true;
}

const HashKernel hash_kernel_portable = { "portable", is_supported, vector_scan };
