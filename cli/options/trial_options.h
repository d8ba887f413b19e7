/* The options that mean the same to every command that runs a scenario. */
#ifndef CLI_OPTIONS_TRIAL_OPTIONS_H
#define CLI_OPTIONS_TRIAL_OPTIONS_H

#include "cli/options/command.h"
#include "experiments/trial/trial.h"
#include "inputs/load/load.h"

typedef struct {
    const char *const *assignments;
    const char *nodes_path;
    const char *seed;
    int jobs;
    bool allows_code;
} TrialOptions;

extern const Option trial_options[];

/* 0 stands for one for each processor. */
unsigned trial_options_jobs(const TrialOptions *options);

/* One that owns its path and its overrides. */
typedef ScenarioSource Source;

/* `argument` is a path, an example's name, or NULL. */
Source *source_new(const TrialOptions *options, const char *argument, GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

#endif
