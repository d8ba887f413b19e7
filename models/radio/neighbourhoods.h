/* Stations in groups that lie close together, so that a search can pass over a whole group, and so
 * that what one frame touches is close in memory too. No result depends on the grouping. */
#ifndef MODELS_RADIO_NEIGHBOURHOODS_H
#define MODELS_RADIO_NEIGHBOURHOODS_H

#include "models/radio/station.h"

#define NEIGHBOURHOOD_SIZE 16

typedef struct {
    double least_m[2]; /* East, then north. */
    double most_m[2];
} GroundBox;

typedef struct {
    GroundBox box; /* Around its stations, where they began. */
    uint32_t count;
    uint32_t stations[NEIGHBOURHOOD_SIZE];
} Neighbourhood;

static inline uint32_t neighbourhoods_needed(uint32_t station_count)
{
    return (station_count + NEIGHBOURHOOD_SIZE - 1) / NEIGHBOURHOOD_SIZE;
}

/* The caller frees them with g_free(). */
Neighbourhood *neighbourhoods_new(const Station *stations, uint32_t count);

/* False only if none of its stations began within that distance. */
static inline bool neighbourhood_is_within(const Neighbourhood *neighbourhood, const Station *from,
                                           double distance_m)
{
    const GroundBox *box = &neighbourhood->box;
    return from->x_m + distance_m >= box->least_m[0] && from->x_m - distance_m <= box->most_m[0] &&
           from->y_m + distance_m >= box->least_m[1] && from->y_m - distance_m <= box->most_m[1];
}

#endif
