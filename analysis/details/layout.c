#include "analysis/details/layout.h"

#include "analysis/formats/values.h"
#include "models/random.h"

#include <math.h>

#define LINKS_SHOWN_MAX 40000
#define MERCATOR_LIMIT_DEG 80

struct Layout {
    Random random;
    uint32_t seen;
    uint32_t links[LINKS_SHOWN_MAX][2];
};

Layout *layout_new(const Scenario *scenario)
{
    Layout *layout = g_new0(Layout, 1);
    layout->random = random_stream(scenario->seed, 0, "links shown");
    return layout;
}

void layout_free(Layout *layout)
{
    g_free(layout);
}

/* Reservoir sampling: every link is as likely to be kept. */
void layout_take_link(Layout *layout, uint32_t a, uint32_t b)
{
    const uint32_t place = layout->seen < LINKS_SHOWN_MAX
                               ? layout->seen
                               : random_below(&layout->random, layout->seen + 1);
    layout->seen++;
    if (place < LINKS_SHOWN_MAX) {
        layout->links[place][0] = a;
        layout->links[place][1] = b;
    }
}

json_t *layout_links(const Layout *layout, json_t *sampled)
{
    json_t *ends = json_array();
    for (uint32_t i = 0; i < MIN(layout->seen, LINKS_SHOWN_MAX); i++) {
        json_array_append_new(ends, json_integer(layout->links[i][0]));
        json_array_append_new(ends, json_integer(layout->links[i][1]));
    }
    if (layout->seen > LINKS_SHOWN_MAX) {
        value_add_sentence(sampled, "The map draws %d of the %u links, picked at random.",
                           LINKS_SHOWN_MAX, layout->seen);
    }
    return ends;
}

bool layout_is_on_earth(const Scenario *scenario)
{
    return scenario->has_origin && fabs(scenario->origin.latitude_deg) < MERCATOR_LIMIT_DEG;
}

GeoPoint layout_place(const Scenario *scenario, MapPoint at)
{
    const GeoPoint origin = layout_is_on_earth(scenario) ? scenario->origin : (GeoPoint){ 0, 0 };
    const GeoPoint point = geo_unproject(origin, at);
    const double east_deg = remainder(point.longitude_deg - origin.longitude_deg, 360);
    return (GeoPoint){ point.latitude_deg, origin.longitude_deg + east_deg };
}

json_t *layout_place_to_json(GeoPoint place)
{
    return json_pack("[oo]", value_rounded(place.latitude_deg, 6),
                     value_rounded(place.longitude_deg, 6));
}

json_t *layout_nodes(const Devices *devices)
{
    const Scenario *scenario = devices->scenario;
    json_t *nodes = json_array();
    for (uint32_t i = 0; i < scenario->node_count; i++) {
        const ScenarioNode *node = &scenario->nodes[i];
        const GeoPoint place = layout_place(scenario, (MapPoint){ node->x_m, node->y_m });
        json_array_append_new(
            nodes, json_pack("{so so ss so so}", "name", value_text(node->name), "at",
                             layout_place_to_json(place), "role", node->group->role->name, "board",
                             value_text(node->group->board.name), "life_h",
                             value_rounded(devices_battery_life_h(devices, i), 1)));
    }
    return nodes;
}
