/* The nodes to which a path of links leads from a sender, with no limit on hops, if only some nodes
 * pass a message on. Nodes that hear each other both ways share their answer, which is kept for the
 * large groups of them, so that a question seldom costs a search. */
#ifndef ANALYSIS_COUNTERS_REACH_H
#define ANALYSIS_COUNTERS_REACH_H

#include "analysis/counters/link_graph.h"

typedef struct {
    uint64_t *nodes; /* The sender among them. */
    uint32_t count;
    uint32_t on_count;
} Reached;

typedef struct Reachability Reachability;

/* It borrows the graph and both sets, which must not change while it lives. */
Reachability *reach_new(const LinkGraph *graph, const uint64_t *passing, const uint64_t *on);
void reach_free(Reachability *reach);

/* Valid until the next call. */
const Reached *reach_from(Reachability *reach, uint32_t spatial_index);

#endif
