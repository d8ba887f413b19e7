/* The options that mean the same to every command that runs a scenario. */
#ifndef CLI_TRIAL_OPTIONS_H
#define CLI_TRIAL_OPTIONS_H

#include "cli/command.h"
#include "experiments/trial.h"

typedef struct {
    char *nodes_path;
    char **overrides;    /* --set, and then --seed. */
    unsigned seeds;      /* A command may set its own default before parsing. */
    unsigned most_seeds; /* And its own limit, in place of TRIAL_SEEDS_MAX. */
    unsigned jobs;
} TrialOptions;

void trial_options_clear(TrialOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrialOptions, trial_options_clear)

/* command_parse(), with these options beside the command's `own`. */
bool trial_options_parse(TrialOptions *options, const Command *command, const GOptionEntry *own,
                         guint most, char ***words, GError **error);

ScenarioSource trial_options_source(const TrialOptions *options, const char *path);

/* For a command that runs variants: loads the scenario that they start from. If its background has
 * to be calibrated, that is done once, here, and added to the overrides, since calibrating
 * each variant would hide their differences. */
Scenario *trial_options_load_base(TrialOptions *options, const char *path, GError **error);

#endif
