/* The rows of the table of metrics, and of the balances that its figures must keep. */
#ifndef ANALYSIS_FIGURES_METRIC_H
#define ANALYSIS_FIGURES_METRIC_H

#include "analysis/figures/figures.h"

typedef enum { WORSE_NEITHER, WORSE_HIGHER, WORSE_LOWER } Worse;

/* What the `*` in a metric's name stands for. */
typedef enum {
    EACH_NONE,
    EACH_OUTCOME,
    EACH_LOSS,
    EACH_KIND,
    EACH_CAUSE,
    EACH_CHARGE,
    EACH_ENVIRONMENT,
    EACH_INVARIANT,
    EACH_GAME_MESSAGE,
    EACH_GAME_EVENT,
} Each;

typedef struct {
    const char *name;
    const char *unit; /* "text" if it is no number. */
    Worse worse;
    Each each;
    /* If set, gives a run's value from its summary, in which all that the counters set
     * and the formulas of earlier rows are filled in. */
    double (*formula)(const Summary *summary);
    const char *meaning;
} Metric;

/* Figures of one run that must agree. Each side is names joined by " + ", and a name that ends in
 * `*` stands for all that begin so. */
typedef struct {
    const char *parts;
    const char *whole;
    bool may_be_less; /* The parts need not fill the whole. */
    /* If set, gives the whole, which `whole` describes. */
    double (*formula)(const Summary *summary);
} Balance;

#endif
