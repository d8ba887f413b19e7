/* Who can hear whom, as the RECORD_LINKS tell it. It goes by spatial indexes. */
#ifndef ANALYSIS_COUNTERS_LINK_GRAPH_H
#define ANALYSIS_COUNTERS_LINK_GRAPH_H

#include "analysis/counters/node_set.h"
#include "sim/records/record.h"

/* One word of a set of nodes. */
typedef struct {
    uint32_t word;
    uint64_t bits;
} Hearers;

typedef struct {
    Hearers *words; /* Ascending. */
    uint32_t count;
} HearerRow;

typedef struct {
    uint32_t node_count;
    uint32_t *spatial_indexes; /* By node. */
    uint32_t *nodes;           /* By spatial index. */
    HearerRow *rows;           /* By the sender's spatial index. */
    uint64_t *relays;          /* Those whose role and rebroadcast mode let them. */
} LinkGraph;

/* With no links. */
LinkGraph *link_graph_new(uint32_t node_count);
void link_graph_free(LinkGraph *graph);

void link_graph_take(LinkGraph *graph, const Record *record);
bool link_graph_has(const LinkGraph *graph, uint32_t from_index, uint32_t to_index);

#endif
