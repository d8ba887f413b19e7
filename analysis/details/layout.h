/* The nodes, where they stand on the map, and the links between them. */
#ifndef ANALYSIS_DETAILS_LAYOUT_H
#define ANALYSIS_DETAILS_LAYOUT_H

#include "analysis/counters/devices.h"

typedef struct Layout Layout;

Layout *layout_new(const Scenario *scenario);
void layout_free(Layout *layout);

void layout_take_link(Layout *layout, uint32_t a, uint32_t b);
/* Node indexes, two for each link. Adds to `sampled` if some were left out. */
json_t *layout_links(const Layout *layout, json_t *sampled);

/* An object for each node. */
json_t *layout_nodes(const Devices *devices);

/* Whether the map's degrees are true. If not, it lies at 0, 0 and only its distances are. */
bool layout_is_on_earth(const Scenario *scenario);
/* Longitudes run on past 180, so that a mesh on the date line stays in one piece. */
GeoPoint layout_place(const Scenario *scenario, MapPoint at);
json_t *layout_place_to_json(GeoPoint place);

#endif
