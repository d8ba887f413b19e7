/* The tiles under a scenario: finding them in the user's files, joining them, and saving them. */
#ifndef INPUTS_TILES_TILE_SET_H
#define INPUTS_TILES_TILE_SET_H

#include "inputs/tiles/tile.h"
#include "models/radio/terrain.h"

#define TILES_MAX 64
#define FINE_TILES_MAX 9 /* More are read at 3 arc seconds, to bound their memory. */

/* Longitudes run on past 180 degrees where a box crosses the date line. */
typedef struct {
    GeoPoint south_west;
    GeoPoint north_east;
} GeoBox;

typedef struct TileSet {
    GeoBox box;
    int north_deg; /* The corner of the first tile. */
    int west_deg;
    uint32_t columns;
    uint32_t count;
    Tile tiles[TILES_MAX]; /* Row by row, from the north. */
} TileSet;

/* The tiles that cover the box, unread; or NULL if they are more than TILES_MAX. */
TileSet *tile_set_new(GeoBox box);
void tile_set_free(TileSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TileSet, tile_set_free)

/* Reads those that are in this folder, archive or file. Of two copies, the first by path counts. */
bool tile_set_read(TileSet *set, const char *path, GError **error);
/* Writes those that were read as a zip file, which tile_set_read() takes. */
bool tile_set_write(const TileSet *set, const char *path, GError **error);

/* The box and some ground round it, at the resolution of the coarsest tile. A tile that was not
 * read is at sea level, and no height is below `floor_m`. */
Terrain *tile_set_join(const TileSet *set, GeoPoint origin, int16_t floor_m);

#endif
