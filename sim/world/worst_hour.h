/* The most that one radio has sent in any hour. The firmware's own meter will not do: it counts by
 * whole minutes, and a reboot empties it. */
#ifndef SIM_WORLD_WORST_HOUR_H
#define SIM_WORLD_WORST_HOUR_H

#include <stdint.h>

typedef struct {
    int64_t start_us;
    int64_t end_us;
} Transmission;

/* Begins as all zero. */
typedef struct {
    Transmission *frames; /* From `first` up to `end`: those of the last hour. */
    uint32_t first;
    uint32_t end;
    uint32_t capacity;
    int64_t airtime_us; /* Of those. */
    int64_t worst_us;
} WorstHour;

void worst_hour_add(WorstHour *hour, Transmission frame);
void worst_hour_clear(WorstHour *hour);

#endif
