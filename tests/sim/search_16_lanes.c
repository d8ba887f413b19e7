/* The AVX-512 kernel's source and width without its instructions, so that any machine tests it. */
#define LANES 16
#define WORD_TARGET
#include "sim/nara/search/vector_scan.h"

const HashKernel search_16_lanes = { .name = "16 portable lanes", .scan = vector_scan };
