/* A scenario's source with further overrides. */
#ifndef EXPERIMENTS_RUNNER_SOURCES_H
#define EXPERIMENTS_RUNNER_SOURCES_H

#include "inputs/load/load.h"

/* Each list ends with NULL, or is NULL. */
char **words_join(const char *const *first, const char *const *second);
Scenario *source_load_with_seed(const ScenarioSource *source, uint64_t seed, GError **error);

#endif
