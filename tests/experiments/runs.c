#include "tests/experiments/runs.h"

#include "inputs/load/load.h"
#include "tests/support/files.h"

Summary *run_yaml(const char *yaml, Trial trial)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = test_scratch_file("run.yaml", yaml);
    const ScenarioSource source = { .path = path };
    g_autoptr(Scenario) scenario = scenario_load(&source, &error);
    cr_assert_not_null(scenario, "%s\n%s", error->message, yaml);
    trial.source = &source;
    trial.scenario = scenario;
    trial.seeds = 1;
    Summary *summary = trial_run(&trial, &error);
    cr_assert_not_null(summary, "%s\n%s", error->message, yaml);
    return summary;
}
