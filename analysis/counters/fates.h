/* Follows each message until no copy is left, and names the one cause of its loss.
 * docs/outputs.md has the rules. Memory is held only for messages under way. */
#ifndef ANALYSIS_COUNTERS_FATES_H
#define ANALYSIS_COUNTERS_FATES_H

#include "inputs/scenario/scenario.h"
#include "sim/records/record.h"

typedef struct {
    MessageRecord message;
    uint32_t origin;
    int64_t made_us;
    uint32_t frames;
    uint32_t readers;            /* Each once, however often it read the message. */
    int64_t delay_us;            /* To each reader's first reading, summed. */
    Loss loss;                   /* LOSS_NONE if it had a reader. */
    uint32_t lost_at;            /* The node at which that loss happened. */
    uint32_t path_fails_at;      /* If it was unsent for want of a key that had no way to come; else
                                    RECORD_NO_NODE. */
    uint32_t missed[LOSS_COUNT]; /* Of a broadcast: the other nodes that did not read it. */
} Fate;

typedef struct Fates Fates;

Fates *fates_new(const Scenario *scenario);
void fates_free(Fates *fates);

/* Takes any record but an arrival or a message's end. */
void fates_take(Fates *fates, const Record *record);
/* Takes the arrivals of one frame that `records` begins with, and returns how many there are. */
size_t fates_take_arrivals(Fates *fates, const Record *records, size_t count);
/* Takes a RECORD_MESSAGE_END, and forgets the message. */
Fate fates_end(Fates *fates, const Record *record);
size_t fates_open_count(const Fates *fates);

#endif
