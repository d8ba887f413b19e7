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
    const char *title;
    MetricScope scope;
    const Metric *metrics; /* Ends with a NULL name. */
} MetricSection;

/* cost_metrics.c */
extern const Metric cost_metrics[];
extern const Metric bracket_metrics[];
extern const Metric verdict_metrics[];

/* Figures of one run that must agree. Each side is names joined by " + ", and a name that ends in
 * `*` stands for all that begin so. */
typedef struct {
    const char *parts;
    const char *whole;
    bool may_be_less; /* The parts need not fill the whole. */
    double (*formula)(
        const json_t *summary); /* If set, gives the whole, which `whole` describes. */
} Balance;

/* Ends with NULL parts. */
extern const Balance metric_balances[];

/* Ends with a NULL title. */
extern const MetricSection metric_sections[];

#endif
