/* Places in metres or in latitude and longitude, and the origin that joins the two. */
#ifndef INPUTS_LOAD_COMMON_PLACES_H
#define INPUTS_LOAD_COMMON_PLACES_H

#include "inputs/load/common/loader.h"

/* Takes the stated origin, or else the middle of the nodes that have a latitude and longitude. */
bool places_read_origin(Loader *loader, GError **error);
/* [x, y] in metres, [57.7N, 11.9E] or { lat: 57.7, lon: 11.9 }. */
bool places_read(Loader *loader, const Value *place, MapPoint *point, GError **error);
bool places_is_geographic(const Value *place);
bool places_read_geographic(const Value *place, GeoPoint *point, GError **error);
bool places_read_lengths(const Value *pair, double min_m, double pair_m[2], GError **error);
/* Puts on the scenario's map a point that counts from the `origin` of the entry which is or holds
 * `within`, if that has one. */
bool places_from_own_origin(Loader *loader, const Value *within, MapPoint *point, GError **error);
/* [57.7N, 11.9E], to a centimetre. */
Value *places_write(GeoPoint point, Origin origin);

#endif
