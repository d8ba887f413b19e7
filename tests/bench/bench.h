/* The benchmarks. Each figure is processor time. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "sim/search/kernel.h"

#define NOBODY_PLAYS " --set defaults.game=none"

typedef struct {
    double processor_s;
    double peak_mb;
    double nodes;
    double arrivals;
    double hashes;
} Cost;

/* `narasim run` with these arguments, in the source folder and without a twin. */
bool bench_run(const char *arguments, Cost *cost, GError **error);

/* Used by this process so far. */
double bench_processor_s(void);

/* Prints each kernel's rate beside OpenSSL's, and returns that of `chosen`, in hashes a second. */
double bench_hashing(const HashKernel *chosen);

/* What one wake-up costs SimGrid when its actors do nothing else. */
bool bench_wake_up(int actors, double *cost_ns, GError **error);

/* Prints the cost of an arrival in the town beside that of a bare wake-up. */
bool bench_arrivals(double hashes_per_s, GError **error);

/* Prints how that cost changes with the mesh's size and density and the run's length. */
bool bench_scaling(double hashes_per_s, GError **error);

#endif
