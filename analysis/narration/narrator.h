/* Puts records into words. It follows a run, to know what each numbered message is, and remembers
 * the latest records, to tell afterwards what led to something. */
#ifndef ANALYSIS_NARRATION_NARRATOR_H
#define ANALYSIS_NARRATION_NARRATOR_H

#include "analysis/counters/fates.h"

typedef struct {
    uint32_t origin;
    MessageRecord message;
    bool has_ended; /* Then the next four are known. */
    Loss loss;
    uint32_t lost_at;
    uint32_t path_fails_at;
    uint32_t readers;
} KnownMessage;

typedef struct Narrator Narrator;

Narrator *narrator_new(const Scenario *scenario);
void narrator_free(Narrator *narrator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Narrator, narrator_free)

/* Every record must come here, before any other use. */
void narrator_follow(Narrator *narrator, const Record *record);
/* NULL if the record concerns no message, or one from before the run that has not been sent. */
const KnownMessage *narrator_message_of(const Narrator *narrator, const Record *record);

void narrator_remember(Narrator *narrator, const Record *record);
/* The record that was remembered `back` before the latest, or NULL if that is too long ago. */
const Record *narrator_recall(const Narrator *narrator, size_t back);

/* "TIME  NODE  what happened", safe to print on a terminal. */
char *narrator_describe(const Narrator *narrator, const Record *record);

#endif
