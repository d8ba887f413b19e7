/* The town's day. */
#include "tests/bench/bench.h"

#include <stdio.h>

#define SCENARIO "scenarios/town.yaml"

static void print_cost(const char *name, Cost cost, double wake_up_ns)
{
    const double arrival_ns = cost.processor_s * 1e9 / cost.arrivals;
    printf("  %-26s %8.2f %8.0f %11.0f %11.1f %9.2f\n", name, cost.processor_s, cost.peak_mb,
           cost.arrivals, arrival_ns, arrival_ns / wake_up_ns);
}

bool bench_arrivals(GError **error)
{
    const double hashes_per_s = bench_hashes_per_s(error);
    Cost game, no_game;
    double wake_up_ns;
    if (hashes_per_s == 0 || !bench_run_best(SCENARIO, &game, error) ||
        !bench_run_best(SCENARIO NOBODY_PLAYS, &no_game, error) ||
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
