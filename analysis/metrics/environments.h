/* The other environments in which a run of a real mesh is repeated. */
#ifndef ANALYSIS_METRICS_ENVIRONMENTS_H
#define ANALYSIS_METRICS_ENVIRONMENTS_H

#include "inputs/scenario/scenario.h"

typedef struct {
    const char *name; /* In the names of metrics. */
    PropagationModel model;
} Environment;

/* Ends with a NULL name. */
extern const Environment environments[OTHER_ENVIRONMENTS + 1];

#endif
