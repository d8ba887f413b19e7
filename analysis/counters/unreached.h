/* Why no copy of a message came near a node. It carries the flood on over the links, from each
 * place where it stopped with hops left, and blames that stop for the nodes that this would have
 * reached. For the rest it asks what kind of path there is. docs/outputs.md has the rules. The work
 * for one message stays within its hop limit, but for naming a node that blocks every path. */
#ifndef ANALYSIS_COUNTERS_UNREACHED_H
#define ANALYSIS_COUNTERS_UNREACHED_H

#include "inputs/scenario/scenario.h"
#include "sim/records/record.h"

typedef struct Unreached Unreached;

Unreached *unreached_new(const Scenario *scenario);
void unreached_free(Unreached *unreached);

/* Takes a RECORD_LINKS or RECORD_STATE. */
void unreached_take(Unreached *unreached, const Record *record);

/* Begins a message. `touched` are the nodes at which anything happened to it, its sender included.
 */
void unreached_begin(Unreached *unreached, int64_t now_us, uint32_t origin, const uint32_t *touched,
                     uint32_t touched_count);
/* But for `loss`, that node's neighbours would have got a frame with this many hops left. */
void unreached_add_stop(Unreached *unreached, uint32_t node, uint8_t hops_left, Loss loss);
/* That node sent such a frame, so a neighbour at which it never arrived lost it to fading. */
void unreached_add_frame(Unreached *unreached, uint32_t node, uint8_t hops_left);

/* Then one of these two. The first adds each node that was not touched to its cause's count. */
void unreached_count(Unreached *unreached, uint32_t missed[LOSS_COUNT]);
/* For one such node. Sets `at` to where the loss happened. */
Loss unreached_why(Unreached *unreached, uint32_t node, uint32_t *at);

#endif
