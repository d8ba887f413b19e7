/* How scenarios fared against their expectations and the invariants, for people and as JUnit XML.
 */
#ifndef ANALYSIS_VERDICTS_SCORECARD_H
#define ANALYSIS_VERDICTS_SCORECARD_H

#include "analysis/metrics/summary.h"

typedef struct Scorecard Scorecard;

Scorecard *scorecard_new(void);
void scorecard_free(Scorecard *card);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorecard, scorecard_free)

/* Returns this scenario's lines, which are safe on a terminal. */
char *scorecard_add(Scorecard *card, const char *name, const Scenario *scenario,
                    const Summary *summary);

bool scorecard_passes(const Scorecard *card);
char *scorecard_totals(const Scorecard *card);
char *scorecard_to_junit(const Scorecard *card);

#endif
