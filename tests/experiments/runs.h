/* Whole runs of scenarios that a test writes out. */
#ifndef TESTS_EXPERIMENTS_RUNS_H
#define TESTS_EXPERIMENTS_RUNS_H

#include "experiments/trial/trial.h"

#include <criterion/criterion.h>

/* One seed. Of `trial`, only `has_twin`, `folder` and `frames` count. The run must succeed. */
Summary *run_yaml(const char *yaml, Trial trial);

#define expect_metric(summary, name, expected)                                                     \
    cr_expect_float_eq(summary_get(summary, name), expected, 1e-6, "%s is %g", name,               \
                       summary_get(summary, name))

#endif
