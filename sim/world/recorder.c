#include "sim/world/recorder.h"

#include <xxhash.h>
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h> /* The same hash, with the processor's widest vectors. */
#endif

_Static_assert(sizeof(Record) == 64, "a record should fill one cache line");

void recorder_flush(Recorder *recorder)
{
    recorder->digest =
        XXH3_64bits_withSeed(recorder->records, recorder->count * sizeof(Record), recorder->digest);
    if (recorder->sink) {
        recorder->sink(recorder->context, recorder->records, recorder->count);
    }
    recorder->count = 0;
}
