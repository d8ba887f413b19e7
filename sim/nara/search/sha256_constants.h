/* From FIPS 180-4, sections 4.2.2 and 5.3.3. Their values are kept out of the kernels' sight,
 * or GCC would rebuild each round's vector from an integer register for every hash. */
#ifndef SIM_NARA_SEARCH_SHA256_CONSTANTS_H
#define SIM_NARA_SEARCH_SHA256_CONSTANTS_H

#include <stdint.h>

extern const uint32_t sha256_round_constants[64];
extern const uint32_t sha256_initial_state[8];

#endif
