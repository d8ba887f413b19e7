/* What a run with real nodes can say of their firmware, and what it cannot say at all. */
#ifndef ANALYSIS_COUNTERS_REAL_NODES_H
#define ANALYSIS_COUNTERS_REAL_NODES_H

#include "analysis/figures/figures.h"
#include "inputs/scenario/scenario.h"
#include "sim/records/record.h"

/* Adds the version to `versions`, an array of strings that frees them, unless it is there. */
void real_nodes_take(GPtrArray *versions, const FirmwareRecord *record);
/* Last of all, once the summary has been checked. */
void real_nodes_summarize(const Scenario *scenario, const GPtrArray *versions, Summary *summary);

#endif
