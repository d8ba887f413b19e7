/* Gathers records into batches for the sink, and hashes them. */
#ifndef SIM_RECORDS_RECORDER_H
#define SIM_RECORDS_RECORDER_H

#include "sim/records/record.h"

#include <string.h>

#define RECORDER_BATCH 128

typedef struct {
    Record records[RECORDER_BATCH];
    uint32_t count;
    uint32_t passed; /* How many of them the sink has had. */
    RecordSink *sink;
    void *context;
    uint64_t digest; /* XXH3 of each batch, seeded with that of the batch before. */
} Recorder;

void recorder_flush(Recorder *recorder);
/* Gives the sink all that it has not had. The digest does not depend on when. */
void recorder_drain(Recorder *recorder);
/* Gives the sink a record, in its turn, that leaves the digest as it would be without it. */
void recorder_pass(Recorder *recorder, const Record *record);

static inline Record *record_init(Record *record, int64_t time_us, uint32_t node, RecordType type)
{
    memset(record, 0, sizeof *record);
    record->time_us = time_us;
    record->node = node;
    record->type = type;
    return record;
}

/* A zeroed record, to be filled in before the next is added. Set its fields one by one: assigning
 * a whole struct may copy stray padding into the digest. */
static inline Record *recorder_add(Recorder *recorder, int64_t time_us, uint32_t node,
                                   RecordType type)
{
    if (recorder->count == RECORDER_BATCH) {
        recorder_flush(recorder);
    }
    return record_init(&recorder->records[recorder->count++], time_us, node, type);
}

#endif
