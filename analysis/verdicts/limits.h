/* The one rule that sets the game's costs against a scenario's `limits`. */
#ifndef ANALYSIS_VERDICTS_LIMITS_H
#define ANALYSIS_VERDICTS_LIMITS_H

#include "analysis/metrics/summary.h"

/* In rising order of concern. */
typedef enum { RESULT_WITHIN, RESULT_UNCLEAR, RESULT_OVER, RESULT_COUNT } Result;

extern const char *const result_names[RESULT_COUNT];

/* A cost that the verdict shows. */
typedef struct {
    const char *label;
    const char *cost;
    const char *metric;  /* The figure that it is a change of, or NULL. */
    const char *subject; /* As in "2 points of reach"; NULL if it can have no limit. */
    size_t limit_offset; /* Into Limits. */
    const char *texts;   /* The kind of text that it rests on, or NULL. */
    bool is_of_batteries;
} CostRow;

/* Ends with a NULL label. */
extern const CostRow cost_rows[];

typedef struct {
    Estimate cost;
    double limit; /* INFINITY if it has none, or if there is no battery for it to be about. */
    Result result;
    bool is_near; /* Within its limit, but not by much. */
} Judgement;

Judgement limits_judge_row(const CostRow *row, const Limits *limits, const Summary *summary);
/* The result of most concern. */
Result limits_judge(const Limits *limits, const Summary *summary);

/* Whether a row is unclear for a reason that no number of seeds removes. */
bool limits_are_beyond_seeds(const Limits *limits, const Summary *summary);
/* About how many seeds would settle every row that is unclear; NAN if none is, or none would. */
double limits_seeds_needed(const Limits *limits, const Summary *summary);

/* Sentences on the rows that have the result of most concern; empty if all are within. */
char *limits_explain(const Limits *limits, const Summary *summary);

/* Enough to show a narrow interval, and on which side of the limit it ends. */
int cost_decimals(Estimate cost, double limit);

#endif
