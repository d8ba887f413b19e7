#include "models/radio/terrain.h"

#include <math.h>

#define LIGHT_M_PER_S 299792458.0
#define ROUGH_STEPS 16

void terrain_free(Terrain *terrain)
{
    g_free(terrain->heights_m);
    g_free(terrain);
}

/* Bilinear. Both coordinates are within the samples. */
static inline float ground_at_m(const Terrain *terrain, float column, float row)
{
    const uint32_t left = MIN((uint32_t)(int32_t)column, terrain->columns - 2);
    const uint32_t top = MIN((uint32_t)(int32_t)row, terrain->rows - 2);
    const int16_t *upper = &terrain->heights_m[(size_t)top * terrain->columns + left];
    const int16_t *lower = upper + terrain->columns;
    const float across = column - (float)left;
    const float upper_m = upper[0] + across * (float)(upper[1] - upper[0]);
    const float lower_m = lower[0] + across * (float)(lower[1] - lower[0]);
    return upper_m + (row - (float)top) * (lower_m - upper_m);
}

TerrainSpot terrain_spot(const Terrain *terrain, GeoPoint point)
{
    const double east_deg = remainder(point.longitude_deg - terrain->north_west.longitude_deg, 360);
    const double south_deg = terrain->north_west.latitude_deg - point.latitude_deg;
    const float column = CLAMP(east_deg * terrain->per_degree, 0, terrain->columns - 1);
    const float row = CLAMP(south_deg * terrain->per_degree, 0, terrain->rows - 1);
    return (TerrainSpot){ column, row, ground_at_m(terrain, column, row) };
}

float *terrain_heights_m(const Terrain *terrain, GeoPoint north_west, GeoPoint south_east,
                         uint32_t columns, uint32_t rows)
{
    const double width_deg = remainder(south_east.longitude_deg - north_west.longitude_deg, 360);
    const double height_deg = north_west.latitude_deg - south_east.latitude_deg;
    float *heights_m = g_new(float, (size_t)columns *rows);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const GeoPoint middle = {
                north_west.latitude_deg - height_deg * (row + 0.5) / rows,
                north_west.longitude_deg + width_deg * (column + 0.5) / columns,
            };
            heights_m[(size_t)row * columns + column] = terrain_spot(terrain, middle).ground_m;
        }
    }
    return heights_m;
}

void terrain_profile(const Terrain *terrain, TerrainSpot from, TerrainSpot to, double length_m,
                     ProfileDetail detail, Profile *profile)
{
    const float columns = to.column - from.column;
    const float rows = to.row - from.row;
    const uint32_t samples = (uint32_t)MAX(fabsf(columns), fabsf(rows));
    const uint32_t full_steps = MIN((samples / ROUGH_STEPS + 1) * ROUGH_STEPS, PROFILE_STEPS_MAX);
    const uint32_t steps = detail == PROFILE_FULL ? full_steps : ROUGH_STEPS;
    profile->length_m = length_m;
    profile->steps = steps;
    profile->ground_m[0] = from.ground_m;
    profile->ground_m[steps] = to.ground_m;
    for (uint32_t i = 1; i < steps; i++) {
        const float share = (float)i / (float)steps;
        profile->ground_m[i] =
            ground_at_m(terrain, from.column + share * columns, from.row + share * rows);
    }
}

void profile_rises_m(const Profile *profile, double rises_m[2])
{
    const uint32_t steps = profile->steps;
    double sum_m = 0;
    double moment_m = 0;
    float lowest_m = profile->ground_m[0];
    for (uint32_t i = 0; i <= steps; i++) {
        sum_m += profile->ground_m[i];
        moment_m += profile->ground_m[i] * (i - steps / 2.0);
        lowest_m = MIN(lowest_m, profile->ground_m[i]);
    }
    const double mean_m = sum_m / (steps + 1);
    const double half_climb_m = 6 * moment_m / ((steps + 1.0) * (steps + 2.0));
    /* A slope at one end tilts the line below a plain at the other, which is no hill. */
    rises_m[0] = profile->ground_m[0] - MAX(mean_m - half_climb_m, lowest_m);
    rises_m[1] = profile->ground_m[steps] - MAX(mean_m + half_climb_m, lowest_m);
}

double knife_edge_db(double v)
{
    return v > -0.78 ? 6.9 + 20 * log10(sqrt((v - 0.1) * (v - 0.1) + 1) + v - 0.1) : 0;
}

/* `obstruction_m` is an edge's height above the direct ray, over the root of s (1 - s), where s is
 * the share of the path that lies before it. */
static double bullington_db(double obstruction_m, double length_m, double frequency_hz)
{
    const double edge_db =
        knife_edge_db(obstruction_m * sqrt(2 * frequency_hz / (LIGHT_M_PER_S * length_m)));
    return edge_db > 0 ? edge_db + (1 - exp(-edge_db / 6)) * (10 + 0.02 * length_m / 1000) : 0;
}

double profile_diffraction_db(const Profile *profile, const double antennas_m[2],
                              double frequency_hz, double earth_radius_m)
{
    const double first_m = profile->ground_m[0] + antennas_m[0];
    const double climb_m = profile->ground_m[profile->steps] + antennas_m[1] - first_m;
    const double bulge_m = profile->length_m * profile->length_m / (2 * earth_radius_m);
    const double step = 1.0 / profile->steps;
    /* The steepest lines from each antenna to the ground, against the direct ray; and the signed
     * square of the worst obstruction, which counts if the ray is clear. */
    double from_first_m = -INFINITY;
    double from_second_m = -INFINITY;
    double worst_m2 = -INFINITY;
    for (uint32_t i = 1; i < profile->steps; i++) {
        const double before = i * step;
        const double after = 1 - before;
        const double above_m =
            profile->ground_m[i] + bulge_m * before * after - (first_m + climb_m * before);
        const double scaled_m = above_m / (before * after);
        from_first_m = MAX(from_first_m, scaled_m * after);
        from_second_m = MAX(from_second_m, scaled_m * before);
        worst_m2 = MAX(worst_m2, scaled_m * fabs(above_m));
    }
    /* Where the two lines meet stands Bullington's one edge, whose obstruction comes to this. */
    const double obstruction_m =
        worst_m2 > 0 ? sqrt(from_first_m * from_second_m) : -sqrt(-worst_m2);
    return bullington_db(obstruction_m, profile->length_m, frequency_hz);
}

double plane_diffraction_db(double length_m, const double antennas_m[2], double frequency_hz)
{
    return bullington_db(-2 * sqrt(antennas_m[0] * antennas_m[1]), length_m, frequency_hz);
}
