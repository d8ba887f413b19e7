#include "cli/trial_options.h"

#include "experiments/calibration.h"
#include "experiments/progress.h"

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
    return option_read_count("--seeds", seeds, 1, MAX(options->most_seeds, TRIAL_SEEDS_MAX),
                             &options->seeds, error) &&
           option_read_count("--jobs", jobs, 1, JOBS_MAX, &options->jobs, error);
}

ScenarioSource trial_options_source(const TrialOptions *options, const char *path)
{
    return (ScenarioSource){ .path = path,
                             .nodes_path = options->nodes_path,
                             .overrides = (const char *const *)options->overrides };
}

Scenario *trial_options_load_base(TrialOptions *options, const char *path, GError **error)
{
    if (!path && !options->nodes_path) {
        bad_input(error, "name a scenario, or a mesh with --nodes FILE");
        return NULL;
    }
    /* A variant may bring the core that knows them. */
    g_autoptr(GPtrArray) unknown = g_ptr_array_new_with_free_func(g_free);
    ScenarioSource source = trial_options_source(options, path);
    source.unknown_game_settings = unknown;
    g_autoptr(Scenario) scenario = scenario_load(&source, error);
    const double stated_scale = scenario ? scenario->background_scale : 0;
    if (!scenario || !calibration_apply(scenario, error)) {
        return NULL;
    }
    if (scenario->background_scale != stated_scale) {
        g_autofree char *scale = g_strdup_printf("background_scale=%g", scenario->background_scale);
        char **earlier = options->overrides;
        options->overrides =
            trial_join_overrides(source.overrides, (const char *[]){ scale, NULL });
        g_strfreev(earlier);
        progress_note("%s matches what the nodes reported, and holds for every run", scale);
    }
    return g_steal_pointer(&scenario);
}
