#include "analysis/report/relief.h"

#include "analysis/report/layout.h"
#include "analysis/report/values.h"

#include <math.h>

#define SIDE 384
#define MARGIN_MIN_M 1000
#define SLOPE_OF_DEEP_SHADE 0.25

typedef struct {
    GeoPoint north_west;
    GeoPoint south_east;
} Box;

/* A square round the nodes with as much again on each side, as far as the terrain goes. */
static Box box_of(const Scenario *scenario)
{
    MapPoint least = { INFINITY, INFINITY };
    MapPoint most = { -INFINITY, -INFINITY };
    for (const ScenarioNode *node = scenario->nodes; node < scenario->nodes + scenario->node_count;
         node++) {
        least = (MapPoint){ fmin(least.x_m, node->x_m), fmin(least.y_m, node->y_m) };
        most = (MapPoint){ fmax(most.x_m, node->x_m), fmax(most.y_m, node->y_m) };
    }
    const double margin_m = fmax(fmax(most.x_m - least.x_m, most.y_m - least.y_m), MARGIN_MIN_M);
    const GeoPoint north_west =
        layout_place(scenario, (MapPoint){ least.x_m - margin_m, most.y_m + margin_m });
    const GeoPoint south_east =
        layout_place(scenario, (MapPoint){ most.x_m + margin_m, least.y_m - margin_m });

    const Terrain *terrain = scenario->terrain;
    const double north_deg = terrain->north_west.latitude_deg;
    const double west_deg =
        north_west.longitude_deg +
        remainder(terrain->north_west.longitude_deg - north_west.longitude_deg, 360);
    const double south_deg = north_deg - (terrain->rows - 1.0) / terrain->per_degree;
    const double east_deg = west_deg + (terrain->columns - 1.0) / terrain->per_degree;
    return (Box){
        { fmin(north_west.latitude_deg, north_deg), fmax(north_west.longitude_deg, west_deg) },
        { fmax(south_east.latitude_deg, south_deg), fmin(south_east.longitude_deg, east_deg) }
    };
}

json_t *relief_to_json(const Scenario *scenario)
{
    if (!scenario->terrain || !layout_is_on_earth(scenario)) {
        return json_null();
    }
    const Box box = box_of(scenario);
    const double diagonal_m = geo_distance_m(box.north_west, box.south_east) / (SIDE + 1);
    g_autofree float *heights_m =
        terrain_heights_m(scenario->terrain, box.north_west, box.south_east, SIDE + 1, SIDE + 1);
    g_autofree uint8_t *shades = g_malloc(SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        /* Lit from the north-west, as maps are. */
        const float *corner_m = &heights_m[i / SIDE * (SIDE + 1) + i % SIDE];
        const double slope = (corner_m[SIDE + 2] - corner_m[0]) / diagonal_m;
        shades[i] = 128 + lround(127 * tanh(slope / SLOPE_OF_DEEP_SHADE));
    }
    return json_pack("{s[oo] si so}", "corners", layout_place_to_json(box.north_west),
                     layout_place_to_json(box.south_east), "side", SIDE, "shades",
                     value_bytes(shades, SIDE * SIDE));
}
