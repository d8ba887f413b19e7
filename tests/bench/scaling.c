/* How the cost of an arrival changes with the mesh. */
#include "tests/bench/bench.h"

#include <stdio.h>

/* A warm-up's arrivals are not counted, so there is none. */
#define TOWN_OF(count, side)                                                                       \
    "scenarios/town.yaml --set warm_up=0 --set nodes.resident.count=" #count                       \
    " --set nodes.resident.area=" #side
#define PEER_LAYOUT "../shared/peers/meshtasticator/nodes-100.yaml"
#define WAKE_UP_ACTORS 1000

enum { TOWN, QUIET_TOWN, CITY, QUIET_CITY, FIELD, DAYS, MONTH, PEER, MESH_COUNT };

static const struct {
    const char *name;
    const char *arguments;
    const char *duration;
} meshes[MESH_COUNT] = {
    [TOWN] = { "1,000 nodes", TOWN_OF(1000, 12780), "3h" },
    [QUIET_TOWN] = { "1,000, nobody playing", TOWN_OF(1000, 12780) NOBODY_PLAYS, "3h" },
    [CITY] = { "10,000 nodes", TOWN_OF(10000, 40410), "20m" },
    [QUIET_CITY] = { "10,000, nobody playing", TOWN_OF(10000, 40410) NOBODY_PLAYS, "20m" },
    [FIELD] = { "2,000 in one field", TOWN_OF(2000, 100), "20m" },
    [DAYS] = { "15 nodes, 3 days", TOWN_OF(15, 1570), "3d" },
    [MONTH] = { "15 nodes, 30 days", TOWN_OF(15, 1570), "30d" },
    [PEER] = { "Meshtasticator's 100",
               "scenarios/validation/meshtasticator.yaml --nodes " PEER_LAYOUT
               " --set traffic.text_every=600s",
               "1d" },
};

typedef struct {
    Cost whole;
    double arrival_ns; /* Without start-up and hashing. */
} Timing;

static bool time_mesh(int mesh, double hashes_per_s, Timing *timing, GError **error)
{
    const char *arguments = meshes[mesh].arguments;
    g_autofree char *briefly = g_strdup_printf("%s --set duration=1s", arguments);
    g_autofree char *in_full =
        g_strdup_printf("%s --set duration=%s", arguments, meshes[mesh].duration);
    Cost start, whole;
    if (!bench_run_best(briefly, &start, error) || !bench_run_best(in_full, &whole, error)) {
        return false;
    }
    const double hashing_s = whole.hashes / hashes_per_s;
    *timing = (Timing){ whole, (whole.processor_s - start.processor_s - hashing_s) * 1e9 /
                                   whole.arrivals };
    printf("  %-26s %8.2f %8.2f %8.2f %8.0f %11.0f %11.0f\n", meshes[mesh].name, whole.processor_s,
           start.processor_s, hashing_s, whole.peak_mb, whole.arrivals, timing->arrival_ns);
    return true;
}

static void print_ratios(const Timing *of, double wake_up_ns)
{
    const struct {
        const char *name;
        double ratio;
        double target;
    } ratios[] = {
        { "An arrival among 1,000, to that", of[TOWN].arrival_ns / wake_up_ns, 0.25 },
        { "  with nobody playing", of[QUIET_TOWN].arrival_ns / wake_up_ns, 0.25 },
        { "Among 10,000, to among 1,000", of[CITY].arrival_ns / of[TOWN].arrival_ns, 1.5 },
        { "  with nobody playing", of[QUIET_CITY].arrival_ns / of[QUIET_TOWN].arrival_ns, 1.5 },
        { "In the field, to among 1,000", of[FIELD].arrival_ns / of[TOWN].arrival_ns, 1.5 },
        { "30 days to 3, in time", of[MONTH].whole.processor_s / of[DAYS].whole.processor_s, 11 },
        { "  and in memory", of[MONTH].whole.peak_mb / of[DAYS].whole.peak_mb, 1.2 },
    };
    printf("  A bare SimGrid wake-up among %d actors takes %.0f ns.\n", WAKE_UP_ACTORS, wake_up_ns);
    for (size_t i = 0; i < G_N_ELEMENTS(ratios); i++) {
        printf("  %-35s %6.2f  target: at most %g\n", ratios[i].name, ratios[i].ratio,
               ratios[i].target);
    }
}

bool bench_scaling(GError **error)
{
    const double hashes_per_s = bench_hashes_per_s(error);
    double wake_up_ns;
    if (hashes_per_s == 0 || !bench_wake_up(WAKE_UP_ACTORS, &wake_up_ns, error)) {
        return false;
    }
    printf("\nOther meshes; the last column is without start-up and hashing\n");
    printf("  %-26s %8s %8s %8s %8s %11s %11s\n", "", "seconds", "start-up", "hashing", "peak MB",
           "arrivals", "ns/arrival");
    Timing timings[MESH_COUNT];
    for (int mesh = 0; mesh < MESH_COUNT; mesh++) {
        if (mesh == PEER && !g_file_test(NARASIM_SOURCE_DIR "/" PEER_LAYOUT, G_FILE_TEST_EXISTS)) {
            printf("  Meshtasticator's layout is skipped: " PEER_LAYOUT " is absent.\n");
        } else if (!time_mesh(mesh, hashes_per_s, &timings[mesh], error)) {
            return false;
        }
    }
    print_ratios(timings, wake_up_ns);
    return true;
}
