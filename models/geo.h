/* Places on a spherical earth, and the flat map that a scenario's metres refer to. */
#ifndef MODELS_GEO_H
#define MODELS_GEO_H

#include <stddef.h>

#define EARTH_RADIUS_M 6371000.0

typedef struct {
    double latitude_deg;  /* North is positive. */
    double longitude_deg; /* East is positive. */
} GeoPoint;

/* Metres east and north of an origin. */
typedef struct {
    double x_m;
    double y_m;
} MapPoint;

/* Along the great circle, by the haversine formula. */
double geo_distance_m(GeoPoint a, GeoPoint b);

/* The azimuthal equidistant projection and its inverse, at the poles and across the date line too.
 * Distances from the origin are exact; others are too long by up to 0.1 % at 500 km from it. */
MapPoint geo_project(GeoPoint origin, GeoPoint point);
GeoPoint geo_unproject(GeoPoint origin, MapPoint point);

/* A median of at least one point, which a few far ones do not move. */
GeoPoint geo_middle(const GeoPoint *points, size_t count);

#endif
