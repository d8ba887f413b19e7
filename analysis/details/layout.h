/* The nodes, where they stand on the map, and the links between them. */
#ifndef ANALYSIS_DETAILS_LAYOUT_H
#define ANALYSIS_DETAILS_LAYOUT_H

#include "analysis/counters/devices.h"
#include "analysis/counters/link_graph.h"

/* Two node indexes for each link that works both ways. Adds to `sampled` if some were left out. */
json_t *layout_links(const Scenario *scenario, const LinkGraph *graph, json_t *sampled);

/* An object for each node. */
json_t *layout_nodes(const Devices *devices);

/* Whether the map's degrees are true. If not, it lies at 0, 0 and only its distances are. */
bool layout_is_on_earth(const Scenario *scenario);
/* Longitudes run on past 180, so that a mesh on the date line stays in one piece. */
GeoPoint layout_place(const Scenario *scenario, MapPoint at);
json_t *layout_place_to_json(GeoPoint place);

#endif
