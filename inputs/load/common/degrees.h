/* A bare pair of numbers is metres, but people also paste a latitude and longitude so. */
#ifndef INPUTS_LOAD_COMMON_DEGREES_H
#define INPUTS_LOAD_COMMON_DEGREES_H

#include "inputs/load/common/loader.h"

#define GEO_EXAMPLE "[57.7012N, 11.9034E] or { lat: 57.7012, lon: 11.9034 }"

/* Refuses a scenario whose bare places look like degrees. Call it once the origin is known and
 * before any place is read, since reading drops units. */
bool degrees_check(Loader *loader, GError **error);
/* Writes m after the numbers of a place that was read as metres, if they could pass for degrees. */
void degrees_mark_as_metres(const Value *place);

#endif
