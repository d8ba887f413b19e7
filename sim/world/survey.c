#include "sim/world/survey.h"

#include "models/radio/census.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define SAMPLES_MAX 200

/* Medians over a sample of the nodes. */
typedef struct {
    double height_m;
    double range_m; /* To a node like itself. */
    double nearest_m;
    double farthest_m;
} Typical;

static Typical find_typical(const Scenario *scenario, const Station *stations)
{
    const uint32_t count = MIN(scenario->node_count, SAMPLES_MAX);
    double heights_m[SAMPLES_MAX];
    double ranges_m[SAMPLES_MAX];
    double nearest_m[SAMPLES_MAX];
    double farthest_m[SAMPLES_MAX];
    for (uint32_t i = 0; i < count; i++) {
        const Station *station = &stations[i * scenario->node_count / count];
        const PathLoss loss = path_loss_between(&scenario->propagation, station->frequency_hz,
                                                station->height_m, station->height_m);
        heights_m[i] = station->height_m;
        ranges_m[i] =
            path_loss_range_m(&loss, station->power_dbm - station->sensitivity_dbm +
                                         2 * (station->antenna_gain_dbi - station->indoor_loss_db));
        nearest_m[i] = INFINITY;
        farthest_m[i] = 0;
        for (const Station *other = stations; other < stations + scenario->node_count; other++) {
            const double distance_m = hypot(other->x_m - station->x_m, other->y_m - station->y_m);
            nearest_m[i] = other == station ? nearest_m[i] : fmin(nearest_m[i], distance_m);
            farthest_m[i] = fmax(farthest_m[i], distance_m);
        }
    }
    return (Typical){ gsl_stats_median(heights_m, 1, count), gsl_stats_median(ranges_m, 1, count),
                      gsl_stats_median(nearest_m, 1, count),
                      gsl_stats_median(farthest_m, 1, count) };
}

static const char *name_on_other_channel(const Scenario *scenario, const Station *stations)
{
    for (uint32_t i = 1; i < scenario->node_count; i++) {
        if (!station_shares_channel(&stations[0], &stations[i])) {
            return scenario->nodes[i].name;
        }
    }
    return NULL;
}

static bool has_cut_links(const Scenario *scenario)
{
    bool is_cut = false;
    for (guint i = 0; i < scenario->links->len; i++) {
        is_cut |= isinf(g_array_index(scenario->links, FixedLink, i).loss_db);
    }
    return is_cut;
}

static char *likely_cause(const Scenario *scenario, const Station *stations)
{
    const char *other = name_on_other_channel(scenario, stations);
    if (other) {
        return g_strdup_printf(
            "%s and %s differ in region, preset or frequency slot, and so cannot "
            "hear each other",
            scenario->nodes[0].name, other);
    }
    if (has_cut_links(scenario)) {
        return g_strdup("the cuts under `links`");
    }
    const Typical typical = find_typical(scenario, stations);
    const bool is_sparse = typical.nearest_m > typical.range_m;
    const bool has_hills = scenario->terrain != NULL;
    if (typical.farthest_m < typical.range_m) {
        return g_strdup(
            has_hills ? "hills, since the nodes are near enough for level ground"
                      : "a few weak radios or unlucky paths, since the nodes are near enough");
    }
    return g_strdup_printf(
        "distance%s. Typical antennas here, %g m high, reach each other over about "
        "%.1f km (%s), and from a typical one the %s is %.1f km away. Check the "
        "heights, the places and propagation.model",
        has_hills ? " or hills" : "", typical.height_m, typical.range_m / 1000,
        propagation_model_names[scenario->propagation.model],
        is_sparse ? "nearest neighbour" : "farthest node",
        (is_sparse ? typical.nearest_m : typical.farthest_m) / 1000);
}

char *survey_warning(const Scenario *scenario, const Station *stations, const Links *links)
{
    const Census census = census_take(links, stations, NULL, NULL);
    if (census.pieces == 1) {
        return NULL;
    }
    g_autofree char *cause = likely_cause(scenario, stations);
    if (!census.links) {
        return g_strdup_printf("the mesh has no links. Likely cause: %s.", cause);
    }
    return g_strdup_printf("the mesh is in %u pieces, the largest with %u of its %u nodes. Likely "
                           "cause: %s.",
                           census.pieces, census.largest_piece, scenario->node_count, cause);
}
