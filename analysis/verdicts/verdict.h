/* Whether the game keeps its limits on a mesh, and why. docs/verdict.md has the rules. */
#ifndef ANALYSIS_VERDICTS_VERDICT_H
#define ANALYSIS_VERDICTS_VERDICT_H

#include "analysis/verdicts/doubts.h"
#include "analysis/verdicts/limits.h"

bool verdict_has_twin(const Summary *summary);

/* Sets verdict.result and what follows from it, unless there is no twin. */
void verdict_judge(const Scenario *scenario, Summary *summary);

typedef struct {
    Result result; /* Unclear without a twin. */
    char *headline;
    GPtrArray *cautions; /* The doubts that the headline does not tell. */
    bool is_in_grave_doubt;
} Verdict;

Verdict verdict_of(const Scenario *scenario, const Summary *summary);
void verdict_clear(Verdict *verdict);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verdict, verdict_clear)

/* verdict_text.c: for a terminal, on which it is safe to print. */
char *verdict_text(const Scenario *scenario, const Summary *summary);
/* The same for a report: `result`, `headline`, `heading`, `cautions`, `rows` and `remarks`. */
json_t *verdict_to_json(const Scenario *scenario, const Summary *summary);

#endif
