#include "models/device/movement.h"
#include "models/units.h"

#include <criterion/criterion.h>
#include <math.h>

static void assert_next(Traveller *traveller, double x_m, double y_m, double time_s)
{
    const Waypoint next = traveller_next(traveller);
    cr_assert(hypot(next.offset.x_m - x_m, next.offset.y_m - y_m) < 1e-6 &&
                  fabs((double)next.at_us / SECOND_US - time_s) < 1e-3,
              "at %g, %g after %g s", next.offset.x_m, next.offset.y_m, (double)next.at_us / 1e6);
}

/* 150 m east in 150 s, then 80 m north in 40 s. */
static const Waypoint corner[] = { { { 0, 0 }, 0 },
                                   { { 150, 0 }, 150 * SECOND_US },
                                   { { 150, 80 }, 190 * SECOND_US } };

Test(movement, a_track_is_followed_step_by_step_and_ends_at_its_last_point)
{
    const Movement track = { MOVEMENT_TRACK, .step_m = 100, corner, 3,
                             .start_us = 1000 * SECOND_US };
    Traveller traveller = traveller_begin(&track, (Random){ 0 }, -HOUR_US, 0);
    assert_next(&traveller, 100, 0, 1100);
    assert_next(&traveller, 150, 50, 1175);
    assert_next(&traveller, 150, 80, 1190);
    cr_assert_eq(traveller_next(&traveller).at_us, NEVER_US);
}

Test(movement, a_repeated_track_goes_back_the_way_it_came)
{
    const Movement track = { MOVEMENT_TRACK, .step_m = 200, corner, 3, .repeats = true };
    Traveller traveller = traveller_begin(&track, (Random){ 0 }, 0, 0);
    assert_next(&traveller, 150, 50, 175);
    assert_next(&traveller, 60, 0, 320);
    assert_next(&traveller, 140, 0, 520);
}

Test(movement, trips_keep_the_time_of_day)
{
    const Waypoint trips[] = { { { 600, 0 }, 8 * HOUR_US }, { { 0, 0 }, 17 * HOUR_US } };
    const Movement commute = { MOVEMENT_TRIPS, 2, 1000, trips, .waypoint_count = 2 };
    Traveller traveller = traveller_begin(&commute, (Random){ 0 }, 0, 12 * HOUR_US);
    /* The run begins at noon, so this morning's arrival is already past. */
    while (traveller_next(&traveller).at_us < -5 * HOUR_US) {
    }
    assert_next(&traveller, 0, 0, 5 * 3600 + 300);
    assert_next(&traveller, 600, 0, 20 * 3600 + 300);
}

Test(movement, walks_stay_in_their_disc_and_cover_the_expected_distance)
{
    Movement walk = { MOVEMENT_WALK, 1, 10, .radius_m = 1000, .pause_us = 600 * SECOND_US };
    movement_measure(&walk);
    Traveller traveller = traveller_begin(&walk, random_stream(1, 0, "test"), 0, 0);
    Waypoint last = { 0 };
    double length_m = 0;
    double farthest_m = 0;
    while (last.at_us < 20 * DAY_US) {
        const Waypoint next = traveller_next(&traveller);
        length_m += hypot(next.offset.x_m - last.offset.x_m, next.offset.y_m - last.offset.y_m);
        farthest_m = fmax(farthest_m, hypot(next.offset.x_m, next.offset.y_m));
        last = next;
    }
    cr_assert(farthest_m > 990 && farthest_m <= walk.roaming_m);
    /* Two points of a disc are 128 / (45 pi) = 0.905 radii apart, so it walks 905 s in 1505. */
    cr_assert_float_eq(length_m / (20 * 86400), 0.601, 0.025);
}

Test(movement, its_range_holds_every_point_of_a_track_or_a_walks_disc)
{
    Movement track = { MOVEMENT_TRACK, .waypoints = corner, .waypoint_count = 3 };
    movement_measure(&track);
    cr_assert(track.range.low.x_m == 0 && track.range.low.y_m == 0);
    cr_assert(track.range.high.x_m == 150 && track.range.high.y_m == 80);
    cr_assert_float_eq(track.roaming_m, 170, 1e-9); /* 8, 15, 17. */

    Movement walk = { MOVEMENT_WALK, .radius_m = 300 };
    movement_measure(&walk);
    cr_assert(walk.range.low.y_m == -300 && walk.range.high.x_m == 300 && walk.roaming_m == 300);
}
