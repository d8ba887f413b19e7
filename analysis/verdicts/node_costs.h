/* What the game costs each node, and which batteries pay much. */
#ifndef ANALYSIS_VERDICTS_NODE_COSTS_H
#define ANALYSIS_VERDICTS_NODE_COSTS_H

#include "analysis/metrics/summary.h"

#define NODE_COSTS_FILE "node_costs.csv"

typedef struct {
    Estimate utilization_points;
    Estimate battery_percent; /* NAN on USB power. */
} NodeCost;

/* Means over seeds, each of which has a NodeCost for every node. The intervals pool those of the
 * seeds, so they cover chance in traffic, but not other layouts. */
NodeCost *node_costs_of_seeds(const GPtrArray *seeds, uint32_t node_count);

/* Sets verdict.batteries and verdict.batteries_over. */
void node_costs_summarize(const NodeCost *costs, const Scenario *scenario, Summary *summary);
bool node_costs_write_table(const NodeCost *costs, const Scenario *scenario, const char *folder,
                            GError **error);

#endif
