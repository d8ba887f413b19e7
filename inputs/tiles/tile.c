#include "inputs/tiles/tile.h"

#include "inputs/text/error.h"

#include <math.h>
#include <stdlib.h>

/* SRTM marks a void with -32768, and some converters with -9999 or 32767. */
#define LOWEST_M (-9000)
#define HIGHEST_M 9000

Tile tile_at(int south_deg, int west_deg)
{
    Tile tile = { 0 };
    west_deg = (west_deg + 540) % 360 - 180;
    g_snprintf(tile.name, sizeof tile.name, "%c%02d%c%03d", south_deg < 0 ? 'S' : 'N',
               abs(south_deg), west_deg < 0 ? 'W' : 'E', abs(west_deg));
    return tile;
}

void tile_clear(Tile *tile)
{
    g_clear_pointer(&tile->heights_m, g_free);
}

bool tile_starts_name(const char *text)
{
    return g_regex_match_simple("^[NS]\\d\\d[EW]\\d\\d\\d", text, G_REGEX_CASELESS | G_REGEX_RAW,
                                0);
}

bool tile_is_named(const Tile *tile, const char *text)
{
    return g_ascii_strncasecmp(text, tile->name, TILE_NAME_CHARACTERS) == 0;
}

static bool is_void(int16_t height_m)
{
    return height_m < LOWEST_M || height_m > HIGHEST_M;
}

/* Bridges each gap in a row or a column with a straight line; at an edge, with a level one. */
static void fill_line(int16_t *line, size_t count, size_t stride)
{
    for (size_t start = 0, end = 0; start < count; start = ++end) {
        while (end < count && is_void(line[end * stride])) {
            end++;
        }
        if (end == start || end - start == count) {
            continue;
        }
        const double before_m = line[(start > 0 ? start - 1 : end) * stride];
        const double after_m = end < count ? line[end * stride] : before_m;
        for (size_t i = start; i < end; i++) {
            const double share = (double)(i - start + 1) / (double)(end - start + 1);
            line[i * stride] = (int16_t)lround(before_m + share * (after_m - before_m));
        }
    }
}

static void fill_voids(int16_t *heights_m, size_t side)
{
    bool has_void_row = false;
    for (size_t row = 0; row < side; row++) {
        fill_line(&heights_m[row * side], side, 1);
        has_void_row |= is_void(heights_m[row * side]);
    }
    for (size_t column = 0; has_void_row && column < side; column++) {
        fill_line(&heights_m[column], side, side);
    }
}

bool tile_decode(Tile *tile, void *bytes, size_t size, GError **error)
{
    g_autofree int16_t *heights_m = bytes;
    const size_t count = size / sizeof *heights_m;
    tile->per_degree = size == tile_size_bytes(TILE_FINE_PER_DEGREE) ? TILE_FINE_PER_DEGREE
                                                                     : TILE_COARSE_PER_DEGREE;
    if (size != tile_size_bytes(tile->per_degree)) {
        return bad_input(
            error, "not the size of an SRTM tile, which is 1201 or 3601 samples square; download "
                   "it again, as a .hgt file of 1 or 3 arc seconds");
    }
    for (size_t i = 0; i < count; i++) {
        heights_m[i] = GINT16_FROM_BE(heights_m[i]);
        tile->voids += is_void(heights_m[i]);
    }
    if (tile->voids == count) {
        return bad_input(error, "holds nothing but voids; take the tile from another source");
    }
    if (tile->voids) {
        fill_voids(heights_m, tile->per_degree + 1);
    }
    tile->heights_m = g_steal_pointer(&heights_m);
    return true;
}

GBytes *tile_encode(const Tile *tile)
{
    const size_t size = tile_size_bytes(tile->per_degree);
    int16_t *samples = g_malloc(size);
    for (size_t i = 0; i < size / sizeof *samples; i++) {
        samples[i] = GINT16_TO_BE(tile->heights_m[i]);
    }
    return g_bytes_new_take(samples, size);
}

void tile_coarsen(Tile *tile)
{
    const size_t stride = tile->per_degree / TILE_COARSE_PER_DEGREE;
    int16_t *next = tile->heights_m;
    for (size_t row = 0; row <= tile->per_degree; row += stride) {
        for (size_t column = 0; column <= tile->per_degree; column += stride) {
            *next++ = tile->heights_m[row * (tile->per_degree + 1) + column];
        }
    }
    tile->per_degree = TILE_COARSE_PER_DEGREE;
    tile->heights_m = g_realloc(tile->heights_m, tile_size_bytes(tile->per_degree));
}
