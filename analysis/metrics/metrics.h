/* The one table of metrics, behind summary.json, `expect` and docs/metrics.md. */
#ifndef ANALYSIS_METRICS_METRICS_H
#define ANALYSIS_METRICS_METRICS_H

#include "inputs/scenario/scenario.h"

#include <jansson.h>

#define BASELINE_PREFIX "baseline."
#define BRACKET_PREFIX "bracket."
#define INTERVAL_PREFIX "ci95."
#define VERDICT_PREFIX "verdict."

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
    /* If set, gives a run's value from its summary (summary.h), in which all that the counters set
     * and the formulas of earlier rows are filled in. */
    double (*formula)(const json_t *summary);
    const char *meaning;
} Metric;

/* Every name in a summary of this scenario, in order. Its cores add theirs. */
GPtrArray *metric_names(const Scenario *scenario);

/* The row behind one of those names, with or without BASELINE_PREFIX or INTERVAL_PREFIX. */
const Metric *metric_find(const char *name);

bool metric_is_text(const char *name);
bool metric_needs_twin(const char *name);
/* A number that a run measured, or a cost: no text, interval or figure of the twin. */
bool metric_is_measured(const char *name);
/* One of those, and no mere member of a family, though the game's airtime counts. */
bool metric_is_main(const char *name);

/* The text of docs/metrics.md. */
char *metrics_to_markdown(void);

#endif
