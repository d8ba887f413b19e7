/* What the game costs: a run set against its twin, with intervals from paired blocks of time. */
#ifndef ANALYSIS_VERDICTS_COSTS_H
#define ANALYSIS_VERDICTS_COSTS_H

#include "analysis/measurement/analysis.h"
#include "analysis/verdicts/node_costs.h"

/* Fills in the baseline.*, cost.*, ci95.* and verdict.* metrics of `run`. */
void costs_add(Measurement *run, const Measurement *twin, const Scenario *scenario);
/* The same, and returns what each node pays. */
NodeCost *costs_add_by_node(Measurement *run, const Measurement *twin, const Scenario *scenario);

/* Makes a twin that was measured for other players or another core into the twin of `run`. */
void costs_adopt_twin(Measurement *twin, const Measurement *run, const Scenario *scenario);

#endif
