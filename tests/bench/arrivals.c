/* Times build/narasim itself, start-up and the run folder included. */
#include "tests/bench/bench.h"

#include "sim/error.h"

#include <jansson.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROUNDS 3
#define SCENARIO "scenarios/town.yaml"
#define NOBODY_PLAYS "nodes.resident.game=none"

typedef struct {
    double processor_s;
    double peak_mb;
    double nodes;
    double arrivals;
    double hashes;
} Cost;

static double seconds(struct timeval time)
{
    return time.tv_sec + time.tv_usec / 1e6;
}

/* `setting` may be NULL. */
static bool run_once(const char *setting, Cost *cost, GError **error)
{
    const char *folder = BENCH_FOLDER "/bench-run";
    const char *arguments[] = { NARASIM_BINARY, "run",   SCENARIO, "--no-baseline",
                                "--json",       "--out", folder,   setting ? "--set" : NULL,
                                setting,        NULL };
    GPid child;
    int output;
    if (!g_spawn_async_with_pipes(NARASIM_SOURCE_DIR, (char **)arguments, NULL,
                                  G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child, NULL, &output,
                                  NULL, error)) {
        return false;
    }
    json_auto_t *summary = json_loadfd(output, 0, NULL);
    close(output);

    int status;
    struct rusage usage;
    const pid_t waited = wait4(child, &status, 0, &usage);
    g_assert(waited == child);
    if (!g_spawn_check_wait_status(status, error)) {
        g_prefix_error(error, "narasim run " SCENARIO ": ");
        return false;
    }
    *cost = (Cost){
        .processor_s = seconds(usage.ru_utime) + seconds(usage.ru_stime),
        .peak_mb = usage.ru_maxrss * 1024 / 1e6,
        .nodes = json_number_value(json_object_get(summary, "nodes.count")),
        .arrivals = json_number_value(json_object_get(summary, "frames.arrivals")),
        .hashes = json_number_value(json_object_get(summary, "nara.hashes")),
    };
    if (cost->arrivals == 0) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED,
                    "narasim run " SCENARIO " reported no arrivals");
        return false;
    }
    return true;
}

static bool run_best(const char *setting, Cost *best, GError **error)
{
    for (int round = 0; round < ROUNDS; round++) {
        Cost cost;
        if (!run_once(setting, &cost, error)) {
            return false;
        }
        if (round == 0 || cost.processor_s < best->processor_s) {
            *best = cost;
        }
    }
    return true;
}

static void print_cost(const char *name, Cost cost, double wake_up_ns)
{
    const double arrival_ns = cost.processor_s * 1e9 / cost.arrivals;
    printf("  %-26s %8.2f %8.0f %11.0f %11.1f %9.2f\n", name, cost.processor_s, cost.peak_mb,
           cost.arrivals, arrival_ns, arrival_ns / wake_up_ns);
}

bool bench_arrivals(double hashes_per_s, GError **error)
{
    Cost game, no_game;
    double wake_up_ns;
    if (!run_best(NULL, &game, error) || !run_best(NOBODY_PLAYS, &no_game, error) ||
        !bench_wake_up((int)game.nodes, &wake_up_ns, error)) {
        return false;
    }
    Cost without_hashing = game;
    without_hashing.processor_s -= game.hashes / hashes_per_s;

    printf("\n" SCENARIO ", %.0f nodes, in processor time\n", game.nodes);
    printf("  %-26s %8s %8s %11s %11s %9s\n", "", "seconds", "peak MB", "arrivals", "ns/arrival",
           "wake-ups");
    print_cost("with the game", game, wake_up_ns);
    print_cost("the same, less hashing", without_hashing, wake_up_ns);
    print_cost("with nobody playing", no_game, wake_up_ns);
    printf("  A bare SimGrid wake-up among %.0f actors takes %.0f ns.\n", game.nodes, wake_up_ns);
    printf("  Hashing is estimated: the run's %.0f million hashes at the rate above.\n",
           game.hashes / 1e6);
    return true;
}
