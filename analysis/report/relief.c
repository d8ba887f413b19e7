#include "analysis/report/relief.h"

#include "analysis/details/layout.h"
#include "analysis/formats/values.h"

#include <math.h>

#define SIDE 384
#define SLOPE_OF_DEEP_SHADE 0.25

typedef struct {
    GeoPoint north_west;
    GeoPoint south_east;
} Box;

/* On the same side of the date line as the nodes. */
static Box box_of(const Terrain *terrain)
{
    const double north_deg = terrain->north_west.latitude_deg;
    const double west_deg =
        terrain->origin.longitude_deg +
        remainder(terrain->north_west.longitude_deg - terrain->origin.longitude_deg, 360);
    return (Box){ { north_deg, west_deg },
                  { north_deg - (terrain->rows - 1.0) / terrain->per_degree,
                    west_deg + (terrain->columns - 1.0) / terrain->per_degree } };
}

json_t *relief_to_json(const Scenario *scenario)
{
    if (!scenario->terrain || !layout_is_on_earth(scenario)) {
        return json_null();
    }
    const Box box = box_of(scenario->terrain);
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
