#include "sim/world/worst_hour.h"

#include "models/units.h"

#include <glib.h>
#include <string.h>

static void make_room(WorstHour *hour)
{
    const uint32_t count = hour->end - hour->first;
    if (hour->first > 0) {
        memmove(hour->frames, hour->frames + hour->first, count * sizeof(Transmission));
    }
    hour->first = 0;
    hour->end = count;
    if (2 * count >= hour->capacity) {
        hour->capacity = 2 * count + 16;
        hour->frames = g_renew(Transmission, hour->frames, hour->capacity);
    }
}

/* The fullest hour is one that ends with a frame. */
void worst_hour_add(WorstHour *hour, Transmission frame)
{
    if (hour->end == hour->capacity) {
        make_room(hour);
    }
    hour->frames[hour->end++] = frame;
    hour->airtime_us += frame.end_us - frame.start_us;

    const int64_t since_us = frame.end_us - HOUR_US;
    const Transmission *oldest = &hour->frames[hour->first];
    for (; oldest->end_us <= since_us; oldest++, hour->first++) {
        hour->airtime_us -= oldest->end_us - oldest->start_us;
    }
    hour->worst_us = MAX(hour->worst_us, hour->airtime_us - MAX(since_us - oldest->start_us, 0));
}

void worst_hour_clear(WorstHour *hour)
{
    g_free(hour->frames);
}
