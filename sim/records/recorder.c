#include "sim/records/recorder.h"

#include <xxhash.h>
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h> /* The same hash, with the processor's widest vectors. */
#endif

_Static_assert(sizeof(Record) == 64, "a record should fill one cache line");

static void pass_on(const Recorder *recorder, const Record *records, size_t count)
{
    if (recorder->sink && count > 0) {
        recorder->sink(recorder->context, records, count);
    }
}

void recorder_drain(Recorder *recorder)
{
    pass_on(recorder, recorder->records + recorder->passed, recorder->count - recorder->passed);
    recorder->passed = recorder->count;
}

void recorder_flush(Recorder *recorder)
{
    recorder->digest =
        XXH3_64bits_withSeed(recorder->records, recorder->count * sizeof(Record), recorder->digest);
    recorder_drain(recorder);
    recorder->count = recorder->passed = 0;
}

void recorder_pass(Recorder *recorder, const Record *record)
{
    recorder_drain(recorder);
    pass_on(recorder, record, 1);
}
