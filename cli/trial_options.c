#include "cli/trial_options.h"

#include "experiments/calibration.h"

#define JOBS_MAX 1024

void trial_options_clear(TrialOptions *options)
{
    g_free(options->nodes_path);
    g_strfreev(options->overrides);
}

bool trial_options_parse(TrialOptions *options, const Command *command, const GOptionEntry *own,
                         guint most, char ***words, GError **error)
{
    g_auto(GStrv) assignments = NULL;
    g_autofree char *seed = NULL;
    g_autofree char *seeds = NULL;
    g_autofree char *jobs = NULL;
    const GOptionEntry shared[] = {
        { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &assignments,
          "Change a setting, such as radio.hop_limit=5; repeatable", "KEY=VALUE" },
        OPTION_TEXT("nodes", &options->nodes_path, "FILE", "Replace the nodes with this file's"),
        OPTION_TEXT("seed", &seed, "N", "Use this seed"),
        OPTION_TEXT("seeds", &seeds, "N", "Take means over N consecutive seeds"),
        OPTION_TEXT("jobs", &jobs, "N", "Use N processes at once (default: one per processor)"),
        { 0 },
    };
    options->seeds = MAX(options->seeds, 1);
    if (!command_parse(command, own, shared, most, words, error)) {
        return false;
    }
    g_autoptr(GStrvBuilder) overrides = g_strv_builder_new();
    if (assignments) {
        g_strv_builder_addv(overrides, (const char **)assignments);
    }
    if (seed) {
        g_autofree char *assignment = g_strconcat("seed=", seed, NULL);
        g_strv_builder_add(overrides, assignment);
    }
    options->overrides = g_strv_builder_end(overrides);
    return option_read_count("--seeds", seeds, 1, TRIAL_SEEDS_MAX, &options->seeds, error) &&
           option_read_count("--jobs", jobs, 1, JOBS_MAX, &options->jobs, error);
}

bool trial_options_calibrate(TrialOptions *options, const char *path, GError **error)
{
    /* A scenario that does not load is refused by the command itself. */
    const ScenarioSource source = trial_options_source(options, path);
    g_autoptr(Scenario) scenario = path || source.nodes_path ? scenario_load(&source, NULL) : NULL;
    if (!scenario || scenario->background_scale > 0) {
        return true;
    }
    if (!calibration_apply(scenario, error)) {
        return false;
    }
    if (scenario->background_scale > 0) {
        g_autoptr(GStrvBuilder) overrides = g_strv_builder_new();
        g_autofree char *scale = g_strdup_printf("background_scale=%g", scenario->background_scale);
        g_strv_builder_addv(overrides, (const char **)options->overrides);
        g_strv_builder_add(overrides, scale);
        g_strfreev(options->overrides);
        options->overrides = g_strv_builder_end(overrides);
    }
    return true;
}

ScenarioSource trial_options_source(const TrialOptions *options, const char *path)
{
    return (ScenarioSource){ .path = path,
                             .nodes_path = options->nodes_path,
                             .overrides = (const char *const *)options->overrides };
}
