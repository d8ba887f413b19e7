/* The benchmarks. Each figure is processor time, and the best of several rounds. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "sim/search/kernel.h"

/* Used by this process so far. */
double bench_processor_s(void);

/* Prints each kernel's rate beside OpenSSL's, and returns that of `chosen`, in hashes a second. */
double bench_hashing(const HashKernel *chosen);

/* What one wake-up costs SimGrid when its actors do nothing else. */
bool bench_wake_up(int actors, double *cost_ns, GError **error);

/* Prints the cost of an arrival in the town beside that of a bare wake-up. */
bool bench_arrivals(double hashes_per_s, GError **error);

#endif
