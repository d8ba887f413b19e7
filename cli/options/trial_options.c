#include "cli/options/trial_options.h"

#include "cli/common/examples.h"
#include "cli/common/output.h"
#include "inputs/text/error.h"

const Option trial_options[] = {
    { "set", "KEY=VALUE", "Change a setting, such as radio.hop_limit=5",
      INTO(TrialOptions, assignments), NAMES_ASSIGNMENT },
    { "nodes", "FILE", "Replace the nodes with this file's", INTO(TrialOptions, nodes_path),
      NAMES_FILE },
    { "seed", "N", "Use this seed, or begin with it", INTO(TrialOptions, seed) },
    { "jobs", "N", "Use N processes at once (default: one per processor)", INTO(TrialOptions, jobs),
      .min = 1, .max = 1024 },
    ALLOW_CODE_OPTION(TrialOptions),
    { 0 },
};

unsigned trial_options_jobs(const TrialOptions *options)
{
    return options->jobs == NOT_GIVEN ? 0 : options->jobs;
}

Source *source_new(const TrialOptions *options, const char *argument, GError **error)
{
    if (!argument && !options->nodes_path) {
        bad_input(error,
                  "name a scenario, an example such as `town`, or a mesh with --nodes FILE; "
                  "`narasim examples` lists the examples, and `narasim init` prints a scenario to "
                  "start from");
        return NULL;
    }
    char *path = argument ? examples_resolve(argument, error) : NULL;
    if (argument && !path) {
        return NULL;
    }
    g_autofree char *seed = options->seed ? g_strconcat("seed=", options->seed, NULL) : NULL;
    char **overrides = words_join(options->assignments, (const char *[]){ seed, NULL });
    Source *source = g_new(Source, 1);
    *source = (Source){ .path = path,
                        .nodes_path = options->nodes_path,
                        .overrides = (const char *const *)overrides,
                        .allows_code = options->allows_code };
    return source;
}

void source_free(Source *source)
{
    g_free((char *)source->path);
    g_strfreev((char **)source->overrides);
    g_free(source);
}
