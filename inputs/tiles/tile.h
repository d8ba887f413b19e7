/* One SRTM tile: a square degree of heights, which shares its edges with its neighbours. */
#ifndef INPUTS_TILES_TILE_H
#define INPUTS_TILES_TILE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define TILE_NAME_CHARACTERS 7
#define TILE_FINE_PER_DEGREE 3600
#define TILE_COARSE_PER_DEGREE 1200

typedef struct {
    char name[TILE_NAME_CHARACTERS + 1]; /* Its south-west corner: N57E011. */
    uint32_t per_degree;
    int16_t *heights_m; /* Row by row, from the north. NULL until it is read, and for open sea. */
    uint32_t voids;     /* How many samples were missing, and have been filled in. */
} Tile;

static inline size_t tile_size_bytes(uint32_t per_degree)
{
    return sizeof(int16_t) * (per_degree + 1) * (per_degree + 1);
}

/* A longitude beyond the date line is wrapped. */
Tile tile_at(int south_deg, int west_deg);
void tile_clear(Tile *tile);
/* Whether the text begins with the name of a tile, or of this one, in any letter case. */
bool tile_starts_name(const char *text);
bool tile_is_named(const Tile *tile, const char *text);

/* Takes the contents of a .hgt file, also when it fails. */
bool tile_decode(Tile *tile, void *bytes, size_t size, GError **error);
GBytes *tile_encode(const Tile *tile);
/* Keeps every third sample of a fine tile. */
void tile_coarsen(Tile *tile);

#endif
