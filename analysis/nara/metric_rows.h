/* The game's rows of the table of metrics. Each list ends with a row of zeros. */
#ifndef ANALYSIS_NARA_METRIC_ROWS_H
#define ANALYSIS_NARA_METRIC_ROWS_H

#include "analysis/figures/metric.h"

extern const Metric breach_metrics[];
extern const Metric mode_metrics[];
extern const Metric player_load_metrics[];
extern const Metric game_metrics[];
extern const Metric cheat_metrics[];
extern const Metric invariant_metrics[];

extern const Balance game_balances[];

#endif
