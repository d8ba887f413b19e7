#include "models/device/movement.h"

#include "models/units.h"

#include <glib.h>
#include <math.h>

#define STOP_US MINUTE_US
/* Bounds the search for a next step on a track that repeats but hardly goes anywhere. */
#define HORIZON_US (400 * DAY_US)

static double apart_m(MapPoint a, MapPoint b)
{
    return hypot(a.x_m - b.x_m, a.y_m - b.y_m);
}

void movement_measure(Movement *movement)
{
    const double radius_m = movement->radius_m;
    MapBox range = { { -radius_m, -radius_m }, { radius_m, radius_m } };
    movement->roaming_m = radius_m;
    for (uint32_t i = 0; i < movement->waypoint_count; i++) {
        const MapPoint point = movement->waypoints[i].offset;
        range = (MapBox){ { fmin(range.low.x_m, point.x_m), fmin(range.low.y_m, point.y_m) },
                          { fmax(range.high.x_m, point.x_m), fmax(range.high.y_m, point.y_m) } };
        movement->roaming_m = fmax(movement->roaming_m, hypot(point.x_m, point.y_m));
    }
    movement->range = range;
}

MapPoint movement_point_in_disc(double radius_m, Random *random)
{
    const double distance_m = radius_m * sqrt(random_unit(random));
    const double angle = 2 * G_PI * random_unit(random);
    return (MapPoint){ distance_m * cos(angle), distance_m * sin(angle) };
}

static Waypoint rest_until(const Traveller *traveller, int64_t at_us)
{
    return (Waypoint){ traveller->from.offset, MAX(at_us, traveller->from.at_us) };
}

static Waypoint travel_to(const Traveller *traveller, MapPoint place)
{
    const double time_s =
        apart_m(traveller->from.offset, place) / traveller->movement->speed_m_per_s;
    return (Waypoint){ place, traveller->from.at_us + (int64_t)(time_s * SECOND_US) };
}

static Waypoint track_leg(const Traveller *traveller)
{
    const Movement *track = traveller->movement;
    const uint32_t last = track->waypoint_count - 1;
    if (traveller->legs > last && !track->repeats) {
        return rest_until(traveller, NEVER_US);
    }
    const int64_t round_us = 2 * track->waypoints[last].at_us;
    const int64_t began_us = track->start_us + (int64_t)(traveller->legs / (2 * last)) * round_us;
    const uint32_t along = traveller->legs % (2 * last);
    const Waypoint point = track->waypoints[along <= last ? along : 2 * last - along];
    return (Waypoint){ point.offset,
                       began_us + (along <= last ? point.at_us : round_us - point.at_us) };
}

static Waypoint walk_leg(Traveller *traveller)
{
    const Movement *walk = traveller->movement;
    if (traveller->legs % 2 == 0) {
        const int64_t rest_us =
            walk->pause_us ? random_gap_us(&traveller->random, walk->pause_us) : 0;
        return rest_until(traveller, traveller->from.at_us + rest_us);
    }
    return travel_to(traveller, movement_point_in_disc(walk->radius_m, &traveller->random));
}

/* One who arrives after the time of the next trip sets out at once. */
static Waypoint trip_leg(const Traveller *traveller)
{
    const Movement *trips = traveller->movement;
    const uint64_t number = traveller->legs / 2;
    const Waypoint *trip = &trips->waypoints[number % trips->waypoint_count];
    const int64_t day = (int64_t)(number / trips->waypoint_count);
    return traveller->legs % 2
               ? travel_to(traveller, trip->offset)
               : rest_until(traveller, traveller->midnight_us + day * DAY_US + trip->at_us);
}

static void begin_leg(Traveller *traveller)
{
    traveller->from = traveller->to;
    const MovementKind kind = traveller->movement->kind;
    traveller->to = kind == MOVEMENT_TRACK  ? track_leg(traveller)
                    : kind == MOVEMENT_WALK ? walk_leg(traveller)
                                            : trip_leg(traveller);
    traveller->legs++;
}

Traveller traveller_begin(const Movement *movement, Random random, int64_t begin_us,
                          int64_t time_of_day_us)
{
    /* Yesterday's trips decide where the owner is when the journey begins. */
    const int64_t midnight_us = -time_of_day_us + (begin_us / DAY_US - 2) * DAY_US;
    const Waypoint home = { .at_us = movement->kind == MOVEMENT_TRIPS ? midnight_us : begin_us };
    return (Traveller){ movement, random, midnight_us, .from = home, .to = home };
}

Waypoint traveller_next(Traveller *traveller)
{
    const double step_m = traveller->movement->step_m;
    Waypoint *from = &traveller->from;
    const Waypoint *to = &traveller->to;
    for (double left_m = step_m; from->at_us < HORIZON_US; begin_leg(traveller)) {
        const double length_m = apart_m(from->offset, to->offset);
        if (length_m >= left_m) {
            const double share = left_m / length_m;
            from->offset.x_m += share * (to->offset.x_m - from->offset.x_m);
            from->offset.y_m += share * (to->offset.y_m - from->offset.y_m);
            from->at_us += (int64_t)(share * (double)(to->at_us - from->at_us));
            return *from;
        }
        if (length_m == 0 && left_m < step_m && to->at_us - from->at_us >= STOP_US) {
            return *from;
        }
        left_m -= length_m;
    }
    return (Waypoint){ from->offset, NEVER_US };
}
