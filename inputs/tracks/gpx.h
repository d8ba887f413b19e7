/* The points of a GPX file's tracks, or of its routes if it has no track. */
#ifndef INPUTS_TRACKS_GPX_H
#define INPUTS_TRACKS_GPX_H

#include "inputs/yaml/value.h"
#include "models/geo.h"

#define TRACK_POINTS_MAX 100000

typedef struct {
    GeoPoint place;
    double time_s; /* Since 1970, or NAN. */
    uint32_t line;
} GpxPoint;

typedef struct {
    GArray *points;    /* Of GpxPoint; never empty. */
    uint32_t timed;    /* Of the points. */
    uint32_t segments; /* Empty ones included. */
    double length_m;   /* Within the segments, */
    double gaps_m;     /* and from each to the next. */
} Gpx;

Gpx *gpx_parse(const GString *contents, Origin origin, GError **error);
void gpx_free(Gpx *gpx);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gpx, gpx_free)

#endif
