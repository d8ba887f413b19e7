/* How the cost of an arrival changes with the mesh. */
#include "tests/bench/bench.h"

#include <stdio.h>

/* A warm-up's arrivals are not counted, so there is none. */
#define TOWN_OF(count, side)                                                                       \
    "scenarios/town.yaml --set warm_up=0 --set nodes.resident.count=" #count                       \
    " --set nodes.resident.area=" #side
#define PEER_LAYOUT "../shared/peers/meshtasticator/nodes-100.yaml"
#define WAKE_UP_ACTORS 1000

static const struct {
    const char *name;
    const char *arguments;
    const char *duration;
} meshes[] = {
    { "1,000 nodes", TOWN_OF(1000, 12780), "3h" },
    { "1,000, nobody playing", TOWN_OF(1000, 12780) NOBODY_PLAYS, "3h" },
    { "10,000 nodes", TOWN_OF(10000, 40410), "20m" },
    { "10,000, nobody playing", TOWN_OF(10000, 40410) NOBODY_PLAYS, "20m" },
    { "2,000 in one field", TOWN_OF(2000, 100), "20m" },
    { "15 nodes, 3 days", TOWN_OF(15, 1570), "3d" },
    { "15 nodes, 30 days", TOWN_OF(15, 1570), "30d" },
};

static bool print_mesh(const char *name, const char *arguments, const char *duration,
                       double hashes_per_s, GError **error)
{
    g_autofree char *briefly = g_strdup_printf("%s --set duration=1s", arguments);
    g_autofree char *in_full = g_strdup_printf("%s --set duration=%s", arguments, duration);
    Cost start, whole;
    if (!bench_run(briefly, &start, error) || !bench_run(in_full, &whole, error)) {
        return false;
    }
    const double hashing_s = whole.hashes / hashes_per_s;
    printf("  %-26s %8.2f %8.2f %8.2f %8.0f %11.0f %11.0f\n", name, whole.processor_s,
           start.processor_s, hashing_s, whole.peak_mb, whole.arrivals,
           (whole.processor_s - start.processor_s - hashing_s) * 1e9 / whole.arrivals);
    return true;
}

bool bench_scaling(GError **error)
{
    const double hashes_per_s = bench_hashes_per_s(error);
    if (hashes_per_s == 0) {
        return false;
    }
    printf("\nOther meshes; the last column is without start-up and hashing\n");
    printf("  %-26s %8s %8s %8s %8s %11s %11s\n", "", "seconds", "start-up", "hashing", "peak MB",
           "arrivals", "ns/arrival");
    for (size_t i = 0; i < G_N_ELEMENTS(meshes); i++) {
        if (!print_mesh(meshes[i].name, meshes[i].arguments, meshes[i].duration, hashes_per_s,
                        error)) {
            return false;
        }
    }
    if (!g_file_test(NARASIM_SOURCE_DIR "/" PEER_LAYOUT, G_FILE_TEST_EXISTS)) {
        printf("  Meshtasticator's layout is skipped: " PEER_LAYOUT " is absent.\n");
    } else if (!print_mesh("Meshtasticator's 100",
                           "scenarios/validation/meshtasticator.yaml --nodes " PEER_LAYOUT
                           " --set traffic.text_every=600s",
                           "1d", hashes_per_s, error)) {
        return false;
    }
    double wake_up_ns;
    if (!bench_wake_up(WAKE_UP_ACTORS, &wake_up_ns, error)) {
        return false;
    }
    printf("  A bare SimGrid wake-up among %d actors takes %.0f ns.\n", WAKE_UP_ACTORS, wake_up_ns);
    return true;
}
