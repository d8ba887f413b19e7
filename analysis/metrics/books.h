/* Checks that a run's figures can be true together, by the units and the balances of the table of
 * metrics. One that fails is a fault of narasim's, and must not reach a user as a result. */
#ifndef ANALYSIS_METRICS_BOOKS_H
#define ANALYSIS_METRICS_BOOKS_H

#include "analysis/metrics/summary.h"

/* For the summary of one run, before any twin's figures or costs are added. */
bool books_check(Summary *summary, GError **error);

#endif
