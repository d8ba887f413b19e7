#include "analysis/details/layout.h"

#include "analysis/formats/values.h"
#include "models/random.h"

#include <math.h>

#define LINKS_SHOWN_MAX 40000
#define MERCATOR_LIMIT_DEG 80

typedef struct {
    Random random;
    uint32_t seen;
    uint32_t links[LINKS_SHOWN_MAX][2];
} LinkSample;

/* Reservoir sampling: every link is as likely to be kept. */
static void offer_link(LinkSample *sample, uint32_t a, uint32_t b)
{
    const uint32_t place = sample->seen < LINKS_SHOWN_MAX
                               ? sample->seen
                               : random_below(&sample->random, sample->seen + 1);
    sample->seen++;
    if (place < LINKS_SHOWN_MAX) {
        sample->links[place][0] = a;
        sample->links[place][1] = b;
    }
}

static void offer_two_way_links(LinkSample *sample, const LinkGraph *graph, uint32_t node)
{
    const uint32_t from_index = graph->spatial_indexes[node];
    const HearerRow *row = &graph->rows[from_index];
    for (uint32_t i = 0; i < row->count; i++) {
        for (uint64_t bits = row->words[i].bits; bits; bits &= bits - 1) {
            const uint32_t hearer_index = node_set_first(row->words[i].word, bits);
            const uint32_t hearer = graph->nodes[hearer_index];
            if (node < hearer && link_graph_has(graph, hearer_index, from_index)) {
                offer_link(sample, node, hearer);
            }
        }
    }
}

json_t *layout_links(const Scenario *scenario, const LinkGraph *graph, json_t *sampled)
{
    g_autofree LinkSample *sample = g_new0(LinkSample, 1);
    sample->random = random_stream(scenario->seed, 0, "links shown");
    for (uint32_t node = 0; node < graph->node_count; node++) {
        offer_two_way_links(sample, graph, node);
    }
    json_t *ends = json_array();
    for (uint32_t i = 0; i < MIN(sample->seen, LINKS_SHOWN_MAX); i++) {
        json_array_append_new(ends, json_integer(sample->links[i][0]));
        json_array_append_new(ends, json_integer(sample->links[i][1]));
    }
    if (sample->seen > LINKS_SHOWN_MAX) {
        value_add_sentence(sampled, "The map draws %d of the %u links, picked at random.",
                           LINKS_SHOWN_MAX, sample->seen);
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
