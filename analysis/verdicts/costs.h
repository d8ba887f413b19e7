/* What the game costs: a run set against its twin, with intervals from paired blocks of time. */
#ifndef ANALYSIS_VERDICTS_COSTS_H
#define ANALYSIS_VERDICTS_COSTS_H

#include "analysis/analysis.h"

/* Fills in the baseline.*, cost.* and ci95.* metrics of `run`. The scenario names the nodes. */
void costs_add(Measurement *run, const Measurement *twin, const Scenario *scenario);

/* Makes a twin that was measured for other players or another core into the twin of `run`. */
void costs_adopt_twin(Measurement *twin, const Measurement *run, const Scenario *scenario);

#endif
