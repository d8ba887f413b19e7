/* Where a device's owner takes it: along a track, on random walks, or on daily trips. All go in
 * straight lines. Not modelled: roads, slopes, weekends, going indoors. */
#ifndef MODELS_DEVICE_MOVEMENT_H
#define MODELS_DEVICE_MOVEMENT_H

#include "models/geo.h"
#include "models/random.h"

#include <stdbool.h>

typedef enum { MOVEMENT_TRACK, MOVEMENT_WALK, MOVEMENT_TRIPS } MovementKind;

typedef struct {
    MapPoint offset; /* From home. */
    int64_t at_us;
} Waypoint;

typedef struct {
    MapPoint low;
    MapPoint high;
} MapBox;

typedef struct {
    MovementKind kind;
    double speed_m_per_s;
    double step_m; /* Along the way, between the places that a journey gives. */
    /* A track: from [0, 0] at time 0, in order of time. Trips: each place, and the time of day at
     * which the owner sets out for it, in order and within 24 hours of the first. */
    const Waypoint *waypoints;
    uint32_t waypoint_count;
    int64_t start_us; /* Of a track. */
    bool repeats;     /* A track is walked back and forth, for ever. */
    double radius_m;  /* Walks go to points of this disc round home. */
    int64_t pause_us; /* The mean of the random rests between walks. */
    /* Where it can get to, from home. Set by movement_measure(). */
    MapBox range;
    double roaming_m;
} Movement;

void movement_measure(Movement *movement);

/* Evenly, over the disc round [0, 0]. */
MapPoint movement_point_in_disc(double radius_m, Random *random);

/* Follows a movement. The fields are its own. */
typedef struct {
    const Movement *movement;
    Random random;
    int64_t midnight_us; /* Trips: one that is before the journey begins. */
    uint64_t legs;       /* Begun so far. */
    Waypoint from;       /* On the present leg. */
    Waypoint to;
} Traveller;

/* Borrows the movement. The journey is under way by `begin_us`, which is not after time 0. */
Traveller traveller_begin(const Movement *movement, Random random, int64_t begin_us,
                          int64_t time_of_day_us);
/* The next place worth noting: a step further along the way, or where the owner stops for a
 * minute or more. Its time is NEVER_US if there is none. */
Waypoint traveller_next(Traveller *traveller);

#endif
