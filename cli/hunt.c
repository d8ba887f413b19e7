#include "experiments/hunt.h"
#include "analysis/verdicts/expect.h"
#include "cli/trial_options.h"
#include "experiments/files.h"
#include "experiments/progress.h"
#include "sim/scenario/quantity.h"
#include "sim/scenario/text.h"
#include "sim/scenario/value.h"

#include <inttypes.h>

#define DEFAULT_SEEDS 100

/* A name that is free, or whose file holds this very text. */
static char *choose_path(const char *folder, const char *invariant, const char *text)
{
    for (unsigned number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("%s-%u.yaml", invariant, number);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *held = NULL;
        if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
            (g_file_get_contents(path, &held, NULL, NULL) && g_str_equal(held, text))) {
            return g_steal_pointer(&path);
        }
    }
}

static bool save(const Finding *finding, const char *folder, GError **error)
{
    g_autofree char *breach = text_printable(finding->breach.text);
    g_autofree char *text = g_strdup_printf("# %s\n%s", breach, finding->yaml);
    g_autofree char *path = choose_path(folder, finding->breach.invariant, text);
    if (!folder_make(folder, error) || !file_write(path, text, strlen(text), error)) {
        return false;
    }
    g_autoptr(Scenario) scenario = scenario_load(&(ScenarioSource){ .path = path }, error);
    if (!scenario) {
        return false;
    }
    const guint events = value_count(value_get(scenario->tree, "events"));
    g_autofree char *duration = quantity_format_duration(scenario->duration_us);
    print_line("Shrunk to %u node%s, %u event%s and %s:", scenario->node_count,
               scenario->node_count == 1 ? "" : "s", events, events == 1 ? "" : "s", duration);
    print_line("  %s", finding->breach.text);
    print_line("To repeat it: %s", scenario->command);
    return true;
}

static void report_survival(const Scenario *scenario, unsigned seeds, const Finding *finding)
{
    print_line("No invariant broke in %u seed%s from %" PRIu64 ", with %" PRIu64
               " results of battles.",
               seeds, seeds == 1 ? "" : "s", scenario->seed, finding->results);
    if (finding->results == 0) {
        print_line("Caution: no battle finished, so this says little. Try scenarios/hunt.yaml.");
    }
    const char *name = NULL;
    for (size_t i = 0; (name = invariant_name(i)); i++) {
        if (invariant_is_waived(scenario, name)) {
            print_line("The invariant %s is waived.", name);
        }
    }
}

static bool hunt(const Command *command, char ***words, GError **error)
{
    g_auto(TrialOptions) options = { .seeds = DEFAULT_SEEDS, .most_seeds = HUNT_SEEDS_MAX };
    g_autofree char *out = NULL;
    const GOptionEntry own[] = {
        OPTION_TEXT("out", &out, "DIR", "Write the shrunk case here (default: runs/hunt.cases)"),
        { 0 },
    };
    if (!trial_options_parse(&options, command, own, 1, words, error)) {
        return false;
    }
    const ScenarioSource source = trial_options_source(&options, (*words)[0]);
    if (!source.path && !source.nodes_path) {
        return bad_input(error, "name a scenario to hunt in, such as scenarios/hunt.yaml");
    }
    if (out && !*out) {
        return bad_input(error, "--out is empty; expected the name of a folder");
    }
    g_autoptr(Scenario) scenario = scenario_load(&source, error);
    g_auto(Finding) finding = { 0 };
    if (!scenario || !expect_validate(scenario, error) ||
        !hunt_seeds(&source, scenario->seed, options.seeds, options.jobs, &finding, error)) {
        return false;
    }
    if (!finding.yaml) {
        report_survival(scenario, options.seeds, &finding);
        return true;
    }
    print_line("Seed %" PRIu64 " fails:", scenario->seed + finding.index);
    print_line("  %s", finding.breach.text);
    fflush(stdout);
    progress_note("Shrinking the case.");
    if (hunt_shrink(&finding, options.jobs, error)) {
        save(&finding, out ? out : "runs/hunt.cases", error);
    }
    return false;
}

const Command hunt_command = { "hunt", "SCENARIO",
                               "Try random faults until an invariant breaks, and shrink the case.",
                               hunt };
