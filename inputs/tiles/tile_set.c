#include "inputs/tiles/tile_set.h"

#include <math.h>

#define MARGIN_DEG 0.05 /* So that a map's relief does not end at the outermost node. */

TileSet *tile_set_new(GeoBox box)
{
    const int south_deg = (int)fmin(floor(box.south_west.latitude_deg), 89);
    const int west_deg = (int)floor(box.south_west.longitude_deg);
    const int rows = MAX((int)ceil(box.north_east.latitude_deg) - south_deg, 1);
    const int columns = MAX((int)ceil(box.north_east.longitude_deg) - west_deg, 1);
    if (rows * columns > TILES_MAX) {
        return NULL;
    }
    TileSet *set = g_new(TileSet, 1);
    *set = (TileSet){ box, south_deg + rows, west_deg, columns, .count = rows * columns };
    for (int i = 0; i < rows * columns; i++) {
        set->tiles[i] = tile_at(set->north_deg - 1 - i / columns, west_deg + i % columns);
    }
    return set;
}

void tile_set_free(TileSet *set)
{
    for (uint32_t i = 0; i < set->count; i++) {
        tile_clear(&set->tiles[i]);
    }
    g_free(set);
}

/* The row and column count from the set's north-west corner. */
static int16_t height_m(const TileSet *set, uint32_t per_degree, uint32_t row, uint32_t column)
{
    const uint32_t down = MIN(row / per_degree, set->count / set->columns - 1);
    const uint32_t across = MIN(column / per_degree, set->columns - 1);
    const Tile *tile = &set->tiles[down * set->columns + across];
    const size_t index =
        (size_t)(row - down * per_degree) * (tile->per_degree + 1) + (column - across * per_degree);
    return tile->heights_m ? tile->heights_m[index * (tile->per_degree / per_degree)] : 0;
}

static uint32_t sample_at(double offset_deg, uint32_t span_deg, uint32_t per_degree)
{
    return (uint32_t)lround(CLAMP(offset_deg, 0, span_deg) * per_degree);
}

Terrain *tile_set_join(const TileSet *set, GeoPoint origin, int16_t floor_m)
{
    uint32_t per_degree =
        set->count > FINE_TILES_MAX ? TILE_COARSE_PER_DEGREE : TILE_FINE_PER_DEGREE;
    for (const Tile *tile = set->tiles; tile < set->tiles + set->count; tile++) {
        per_degree = tile->heights_m ? MIN(per_degree, tile->per_degree) : per_degree;
    }
    const GeoPoint low = set->box.south_west;
    const GeoPoint high = set->box.north_east;
    const uint32_t rows = set->count / set->columns;
    const uint32_t top =
        sample_at(set->north_deg - high.latitude_deg - MARGIN_DEG, rows, per_degree);
    const uint32_t bottom =
        sample_at(set->north_deg - low.latitude_deg + MARGIN_DEG, rows, per_degree);
    const uint32_t left =
        sample_at(low.longitude_deg - set->west_deg - MARGIN_DEG, set->columns, per_degree);
    const uint32_t right =
        sample_at(high.longitude_deg - set->west_deg + MARGIN_DEG, set->columns, per_degree);

    Terrain *terrain = g_new(Terrain, 1);
    *terrain = (Terrain){
        .origin = origin,
        .north_west = { set->north_deg - (double)top / per_degree,
                        set->west_deg + (double)left / per_degree },
        .per_degree = per_degree,
        .columns = right - left + 1,
        .rows = bottom - top + 1,
        .lowest_m = INT16_MAX,
    };
    int16_t *next = terrain->heights_m = g_malloc_n(terrain->rows, terrain->columns * sizeof *next);
    for (uint32_t row = top; row <= bottom; row++) {
        for (uint32_t column = left; column <= right; column++, next++) {
            const int16_t sample_m = height_m(set, per_degree, row, column);
            *next = MAX(sample_m, floor_m);
            terrain->lowest_m = MIN(terrain->lowest_m, *next);
        }
    }
    return terrain;
}
