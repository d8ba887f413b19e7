/* The rules that every honest player must keep, judged from a run's records. */
#ifndef ANALYSIS_NARA_INVARIANTS_INVARIANTS_H
#define ANALYSIS_NARA_INVARIANTS_INVARIANTS_H

#include "analysis/figures/figures.h"
#include "inputs/scenario/scenario.h"
#include "sim/records/record.h"

#define BREACH_TEXT_BYTES 1024

typedef struct {
    const char *invariant; /* Its name. */
    int64_t time_us;
    uint32_t node;
    uint32_t peer; /* Or RECORD_NO_NODE. */
    char text[BREACH_TEXT_BYTES];
} Breach;

/* NULL past the last one. */
const char *invariant_name(size_t index);
bool invariant_is_waived(const Scenario *scenario, const char *name);
/* Bad input if `waive` names something else. */
bool invariants_validate(const Scenario *scenario, GError **error);
/* False if an honest node's core lacks an event or a setting that it needs. */
bool invariant_is_checked(const Scenario *scenario, size_t index);
/* A sentence on those that are neither checked nor waived, or NULL. */
char *invariants_describe_unchecked(const Scenario *scenario);

typedef struct Referee Referee;

/* The scenario must outlive it. */
Referee *referee_new(const Scenario *scenario);
void referee_free(Referee *referee);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Referee, referee_free)

/* Takes any record, and heeds messages, game events, states and the end. */
void referee_take(Referee *referee, const Record *record);
/* The first that is not waived, or NULL. */
const Breach *referee_first_breach(const Referee *referee);
void referee_summarize(const Referee *referee, Summary *summary);

/* Of a summary: whether any that is not waived broke, and the lines that a verdict shows. */
bool invariants_are_broken(const Summary *summary);
void invariants_add_lines(const Scenario *scenario, const Summary *summary, GPtrArray *lines);
/* "kept", "waived", "broken 3 times" or "waived, and broken 3 times". */
char *invariant_status(const Scenario *scenario, const Summary *summary, const char *name);

#endif
