/* How far the propagation model is from the links that were measured. */
#ifndef ANALYSIS_VERDICTS_MEASURED_H
#define ANALYSIS_VERDICTS_MEASURED_H

#include "analysis/metrics/summary.h"

/* Adds a line for the verdict, if there is anything to compare. */
void measured_add_line(const Summary *summary, GPtrArray *lines);

#endif
