#include "experiments/hunt/hunt.h"
#include "analysis/verdicts/expect.h"
#include "cli/common/output.h"
#include "cli/options/trial_options.h"
#include "experiments/processes/progress.h"
#include "inputs/text/quantity.h"
#include "inputs/yaml/value.h"

#include <inttypes.h>

typedef struct {
    TrialOptions trial;
    const char *out;
    int seeds;
} Options;

static const Option table[] = {
    { "out", "DIR", "Write the shrunk case here", INTO(Options, out), NAMES_FOLDER,
      .default_text = "runs/hunt.cases" },
    { "seeds", "N", "Try up to N consecutive seeds", INTO(Options, seeds), .default_text = "100",
      .min = 1, .max = HUNT_SEEDS_MAX },
    { 0 },
};

static const char *plural(unsigned count)
{
    return count == 1 ? "" : "s";
}

static void print_case(const Scenario *scenario, const Breach *breach)
{
    const guint events = value_count(value_get(scenario->tree, "events"));
    g_autofree char *duration = quantity_format_duration(scenario->duration_us);
    print_line("Shrunk to %u node%s, %u event%s and %s:", scenario->node_count,
               plural(scenario->node_count), events, plural(events), duration);
    print_line("  %s", breach->text);
    print_line("To repeat it: %s", scenario->command);
}

static void print_survival(const Scenario *scenario, unsigned seeds, uint64_t results)
{
    print_line("No invariant broke in %u seed%s from %" PRIu64 ", with %" PRIu64
               " results of battles.",
               seeds, plural(seeds), scenario->seed, results);
    if (results == 0) {
        print_line("Caution: no battle finished, so this says little. Try the example: narasim "
                   "hunt hunt");
    }
    const char *name = NULL;
    for (size_t i = 0; (name = invariant_name(i)); i++) {
        if (invariant_is_waived(scenario, name)) {
            print_line("The invariant %s is waived.", name);
        }
    }
}

static bool hunt(const void *given, const char *const *arguments, GError **error)
{
    const Options *options = given;
    const unsigned jobs = trial_options_jobs(&options->trial);
    g_autoptr(Source) source = source_new(&options->trial, arguments[0], error);
    g_autoptr(Scenario) scenario = source ? scenario_load(source, error) : NULL;
    g_auto(Failure) failure = { 0 };
    if (!scenario || !expect_validate(scenario, error) ||
        !result_folder_check(options->out, &hunt_folder_kind, error) ||
        !hunt_seeds(source, scenario->seed, options->seeds, jobs, &failure, error)) {
        return false;
    }
    if (!failure.yaml) {
        print_survival(scenario, options->seeds, failure.results);
        return true;
    }
    print_line("Seed %" PRIu64 " fails:", scenario->seed + failure.index);
    print_line("  %s", failure.breach.text);
    progress_note("Shrinking the case.");
    g_autoptr(Scenario) shrunk =
        hunt_shrink(&failure, jobs, error) ? hunt_save(&failure, options->out, error) : NULL;
    if (shrunk) {
        print_case(shrunk, &failure.breach);
    }
    return false;
}

const Command hunt_command = {
    .name = "hunt",
    .summary = "Try random faults until an invariant breaks, and shrink the case.",
    .example = "hunt --seeds 1000",
    .arguments = "SCENARIO",
    .arguments_name = NAMES_SCENARIO,
    .most_arguments = 1,
    .options = table,
    .shared_options = trial_options,
    .options_bytes = sizeof(Options),
    .run = hunt,
};
