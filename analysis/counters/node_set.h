/* A set of nodes as a bit for each spatial index, so that neighbours share words. */
#ifndef ANALYSIS_COUNTERS_NODE_SET_H
#define ANALYSIS_COUNTERS_NODE_SET_H

#include "models/radio/links.h"

static inline uint32_t node_set_words(uint32_t node_count)
{
    return (node_count + 63) / 64;
}

static inline bool node_set_has(const uint64_t *set, uint32_t spatial_index)
{
    return set[spatial_index / 64] >> spatial_index % 64 & 1;
}

static inline void node_set_add(uint64_t *set, uint32_t spatial_index)
{
    set[spatial_index / 64] |= 1ULL << spatial_index % 64;
}

static inline void node_set_remove(uint64_t *set, uint32_t spatial_index)
{
    set[spatial_index / 64] &= ~(1ULL << spatial_index % 64);
}

static inline uint32_t node_set_count_word(uint64_t bits)
{
    return links_count_bits((uint32_t)bits) + links_count_bits((uint32_t)(bits >> 32));
}

/* The lowest spatial index in `bits`, which is a set's word number `word`. */
static inline uint32_t node_set_first(uint32_t word, uint64_t bits)
{
    return 64 * word + __builtin_ctzll(bits);
}

#endif
