#include "models/geo.h"
#include "models/random.h"

#include <criterion/criterion.h>
#include <math.h>

/* 6,371,000 m times pi / 180. */
#define DEGREE_M 111194.9266

Test(geo, distances_match_spherical_geometry)
{
    cr_expect_float_eq(geo_distance_m((GeoPoint){ 0, 179.5 }, (GeoPoint){ 0, -179.5 }), DEGREE_M,
                       0.001);
    cr_expect_float_eq(geo_distance_m((GeoPoint){ 89.5, 10 }, (GeoPoint){ 89.5, -170 }), DEGREE_M,
                       0.001);
    cr_expect_float_eq(geo_distance_m((GeoPoint){ 0, 0 }, (GeoPoint){ 45, 90 }), 90 * DEGREE_M,
                       0.01);
    cr_expect_float_eq(geo_distance_m((GeoPoint){ 30, 20 }, (GeoPoint){ -30, -160 }),
                       180 * DEGREE_M, 1);
}

Test(geo, east_is_x_and_north_is_y_across_the_date_line)
{
    const GeoPoint origin = { 0, 179.5 };
    const MapPoint east = geo_project(origin, (GeoPoint){ 0, -179.5 });
    const MapPoint south = geo_project(origin, (GeoPoint){ -1, 179.5 });

    cr_expect(fabs(east.x_m - DEGREE_M) < 0.001 && fabs(east.y_m) < 0.001);
    cr_expect(fabs(south.x_m) < 0.001 && fabs(south.y_m + DEGREE_M) < 0.001);
}

Test(geo, a_map_keeps_distances_and_inverts_anywhere)
{
    const GeoPoint origins[] = {
        { 57.7, 11.9 }, { 78.2, 15.6 }, { -16.8, 180 }, { 90, 0 }, { -89.9, -60 }
    };
    Random random = random_stream(1, 0, "geo");
    for (size_t i = 0; i < 1000; i++) {
        const GeoPoint origin = origins[i % (sizeof origins / sizeof *origins)];
        MapPoint flat[2];
        GeoPoint round[2];
        for (size_t j = 0; j < 2; j++) {
            flat[j].x_m = 2e5 * random_unit(&random) - 1e5;
            flat[j].y_m = 2e5 * random_unit(&random) - 1e5;
            round[j] = geo_unproject(origin, flat[j]);
            const MapPoint back = geo_project(origin, round[j]);
            cr_assert_lt(hypot(back.x_m - flat[j].x_m, back.y_m - flat[j].y_m), 0.001);
            cr_assert_leq(fabs(round[j].longitude_deg), 180);
        }
        const double flat_m = hypot(flat[0].x_m - flat[1].x_m, flat[0].y_m - flat[1].y_m);
        cr_assert_float_eq(flat_m / geo_distance_m(round[0], round[1]), 1, 1e-4);
    }
}

Test(geo, the_middle_ignores_strays_and_the_date_line)
{
    const GeoPoint points[] = {
        { -17, 179.9 }, { -17, -179.9 }, { -17.1, 180 }, { -16.9, 180 }, { 52, 13 }
    };

    cr_expect_lt(geo_distance_m(geo_middle(points, 5), (GeoPoint){ -17, 180 }), 12000);
}
