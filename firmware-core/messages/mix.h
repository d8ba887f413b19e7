/* The cheap hash behind digests, checksums and DNA. It is no defence against a forger. */
#ifndef NARA_MESSAGES_MIX_H
#define NARA_MESSAGES_MIX_H

#include <stdint.h>

/* Folds a word into a hash. Changing any one word of a chain changes its result. */
uint32_t nara_mix(uint32_t hash, uint32_t word);

#endif
