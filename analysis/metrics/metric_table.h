/* The rows behind metrics.h. */
#ifndef ANALYSIS_METRICS_METRIC_TABLE_H
#define ANALYSIS_METRICS_METRIC_TABLE_H

#include "analysis/metrics/metrics.h"

typedef enum {
    SCOPE_FOLDER,
    SCOPE_RUN,     /* Also measured in the twin. */
    SCOPE_PAIR,    /* Needs a run and its twin. Each number has an interval. */
    SCOPE_VERDICT, /* Follows from those, over all seeds. */
    SCOPE_BRACKET, /* Needs such pairs in other environments. */
} MetricScope;

typedef struct {
    const char *title; /* Empty if it goes on from the section before. */
    MetricScope scope;
    const Metric *metrics; /* Ends with a NULL name. */
} MetricSection;

/* cost_metrics.c */
extern const Metric cost_metrics[];
extern const Metric bracket_metrics[];
extern const Metric verdict_metrics[];

/* Lists that each end with NULL parts, and then NULL. */
extern const Balance *const metric_balances[];

/* In the order of summary.json. Ends with a NULL title. */
extern const MetricSection metric_sections[];

#endif
