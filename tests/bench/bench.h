/* The benchmarks. Each figure is processor time. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "sim/nara/search/kernel.h"

#define NOBODY_PLAYS " --set defaults.game=none"

typedef struct {
    double processor_s;
    double elapsed_s;
    double peak_mb;
    double nodes;
    double arrivals;
    double hashes;
} Cost;

/* `narasim` with these arguments, in the source folder. Fills in only the time and memory, which
 * include those of its children. `output` may be NULL. Status 1, as for runs that differ, is no
 * failure. */
bool bench_command(const char *arguments, Cost *cost, char **output, GError **error);

/* `narasim run` with these arguments, without a twin. */
bool bench_run(const char *arguments, Cost *cost, GError **error);
/* The quickest of three. */
bool bench_run_best(const char *arguments, Cost *best, GError **error);

/* Used by this process so far. */
double bench_processor_s(void);

/* That of the kernel which narasim chooses here; 0 with an error. */
double bench_hashes_per_s(GError **error);

/* What one wake-up costs SimGrid when its actors do nothing else. */
bool bench_wake_up(int actors, double *cost_ns, GError **error);

/* The sections, each of which prints one table. */
bool bench_hashing(GError **error);
bool bench_arrivals(GError **error);
bool bench_scaling(GError **error);
bool bench_inputs(GError **error);
bool bench_commands(GError **error);
bool bench_firmware(const char *path, GError **error);

#endif
