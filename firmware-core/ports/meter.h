/* On Linux, the module tells of its work to a function of this name, if the process has one. A
 * simulator can then let the work take a board's time and charge. */
#ifndef NARA_PORTS_METER_H
#define NARA_PORTS_METER_H

#include "nara/platform.h"

#define NARA_METER_SYMBOL "nara_meter"

typedef struct {
    uint32_t hashes;
    uint32_t sounding_ms; /* Of a tune, whether or not there is a buzzer. */
    uint32_t stored_bytes;
    uint32_t stored_offset;
} NaraWork;

typedef void NaraMeter(const NaraWork *work);

/* Those that a board makes, one at a time, up to the counter that the search returned. */
static inline uint32_t nara_search_tries(const NaraSearch *range, uint32_t counter)
{
    const uint32_t last = counter ? counter : range->last_counter;
    return last >= range->first_counter ? last - range->first_counter + 1 : 0;
}

static inline uint32_t nara_sounding_ms(const NaraTone *tones, size_t count)
{
    uint32_t sounding_ms = 0;
    for (size_t i = 0; i < count; i++) {
        sounding_ms += tones[i].frequency_hz ? tones[i].duration_ms : 0;
    }
    return sounding_ms;
}

#endif
