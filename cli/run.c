#include "analysis/invariants/invariants.h"
#include "analysis/verdicts/expect.h"
#include "analysis/verdicts/verdict.h"
#include "cli/trial_options.h"
#include "experiments/calibration.h"
#include "experiments/draft.h"
#include "experiments/report_files.h"
#include "experiments/run_folder.h"

#include <stdio.h>

static Summary *run_into(const char *out, Trial trial, GError **error)
{
    g_autoptr(Draft) draft = draft_begin(out, error);
    if (!draft) {
        return NULL;
    }
    trial.folder = draft_path(draft);
    g_autoptr(Summary) summary = trial_run(&trial, error);
    return summary && draft_publish(draft, error) ? g_steal_pointer(&summary) : NULL;
}

static bool run(const Command *command, char ***words, GError **error)
{
    g_auto(TrialOptions) options = { 0 };
    g_autofree char *out = NULL;
    g_autofree char *record = NULL;
    gboolean no_baseline = FALSE;
    gboolean frames = FALSE;
    gboolean json = FALSE;
    const GOptionEntry own[] = {
        OPTION_TEXT("out", &out, "DIR", "Write the results here (default: runs/NAME)"),
        OPTION_FLAG("no-baseline", &no_baseline, "Skip the twin, and so the costs"),
        OPTION_FLAG("frames", &frames, "Also write frames.csv, a row for every arrival"),
        OPTION_TEXT("record", &record, "NODE", "Also record that node's core, for `./dev replay`"),
        OPTION_FLAG("json", &json, "Print the summary instead of the verdict"),
        { 0 },
    };
    if (!trial_options_parse(&options, command, own, 1, words, error)) {
        return false;
    }
    const ScenarioSource source = trial_options_source(&options, (*words)[0]);
    if (!source.path && !source.nodes_path) {
        return bad_input(error, "name a scenario, or a mesh with --nodes FILE; `narasim init` "
                                "prints a scenario to start from");
    }
    if (out && !*out) {
        return bad_input(error, "--out is empty; expected the name of a folder");
    }
    g_autoptr(Scenario) scenario = scenario_load(&source, error);
    if (!scenario || !expect_validate(scenario, error) || !calibration_apply(scenario, error)) {
        return false;
    }
    const ScenarioNode *recorded = record ? option_find_core(scenario, record, error) : NULL;
    if (record && !recorded) {
        return false;
    }
    out = out ? out : run_folder_default_path(scenario->name);
    const Trial trial = { .source = &source,
                          .scenario = scenario,
                          .seeds = options.seeds,
                          .jobs = options.jobs,
                          .has_twin = !no_baseline,
                          .frames = frames,
                          .recorded = recorded,
                          .may_bracket = true,
                          .warns = true };
    g_autoptr(Summary) summary = run_into(out, trial, error);
    if (!summary) {
        return false;
    }
    g_autofree char *text = json ? summary_to_json(summary) : verdict_text(scenario, summary);
    fputs(text, stdout);
    if (!json) {
        print_line("Results are in %s; open " REPORT_PAGE_FILE " there.", out);
    }
    return !invariants_are_broken(summary);
}

const Command run_command = { "run", "[SCENARIO]",
                              "Simulate a mesh with and without the game, and say what it cost.",
                              run };
