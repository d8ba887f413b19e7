/* A set of nodes as a bit for each seat. Neighbours have nearby seats, and so share words. */
#ifndef ANALYSIS_COUNTERS_NODE_SET_H
#define ANALYSIS_COUNTERS_NODE_SET_H

#include "models/radio/links.h"

static inline uint32_t node_set_words(uint32_t node_count)
{
    return (node_count + 63) / 64;
}

static inline bool node_set_has(const uint64_t *set, uint32_t seat)
{
    return set[seat / 64] >> seat % 64 & 1;
}

static inline void node_set_add(uint64_t *set, uint32_t seat)
{
    set[seat / 64] |= 1ULL << seat % 64;
}

static inline void node_set_remove(uint64_t *set, uint32_t seat)
{
    set[seat / 64] &= ~(1ULL << seat % 64);
}

static inline uint32_t node_set_count_word(uint64_t bits)
{
    return links_count_bits((uint32_t)bits) + links_count_bits((uint32_t)(bits >> 32));
}

/* The lowest seat in `bits`, which is a set's word number `word`. */
static inline uint32_t node_set_first(uint32_t word, uint64_t bits)
{
    return 64 * word + __builtin_ctzll(bits);
}

#endif
