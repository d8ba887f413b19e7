/* Which node stands in a message's way, where every path leads through one that does not pass it
 * on. It goes by spatial indexes. */
#ifndef ANALYSIS_COUNTERS_BLOCKER_H
#define ANALYSIS_COUNTERS_BLOCKER_H

#include "analysis/counters/link_graph.h"

/* Of the paths through `allowed` nodes, it takes one with the fewest that are not `passing`, and
 * returns the first of those; or `to`, if there is none. */
uint32_t blocker_find(const LinkGraph *graph, uint32_t from, uint32_t to, const uint64_t *passing,
                      const uint64_t *allowed);

#endif
