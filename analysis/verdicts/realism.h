/* How far a run of a real mesh can be trusted: its load beside what the nodes reported, and its
 * verdict beside those in other environments. */
#ifndef ANALYSIS_VERDICTS_REALISM_H
#define ANALYSIS_VERDICTS_REALISM_H

#include "analysis/counters/blocks.h"
#include "analysis/metrics/summary.h"

typedef struct {
    const char *name; /* In the names of metrics. */
    PropagationModel model;
} Environment;

#define OTHER_ENVIRONMENTS 2
/* Ends with a NULL name. */
extern const Environment environments[OTHER_ENVIRONMENTS + 1];

/* The median over the nodes that reported, or NAN. */
double realism_reported_percent(const Scenario *scenario);
void realism_summarize(const Scenario *scenario, const Blocks *blocks, Summary *summary);
/* Takes the figures of `result`, and judges whether its verdict is that of `summary`. */
void realism_add_environment(Summary *summary, const Scenario *scenario,
                             const Environment *environment, const Summary *result);

/* Each adds strings to the array, or none. */
void realism_add_cautions(const Summary *summary, GPtrArray *cautions);
void realism_add_lines(const Summary *summary, GPtrArray *lines);

#endif
