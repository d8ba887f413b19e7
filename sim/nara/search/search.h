/* The fast version of the core's search callback. Every digest is really computed. */
#ifndef SIM_NARA_SEARCH_SEARCH_H
#define SIM_NARA_SEARCH_SEARCH_H

#include "nara/platform.h"
#include "sim/nara/search/kernel.h"

/* Returns the counter, or 0 if none in the range matches. */
uint32_t search_find(const HashKernel *kernel, const NaraSearch *search);

#endif
