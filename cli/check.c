#include "analysis/invariants/invariants.h"
#include "analysis/verdicts/expect.h"
#include "cli/trial_options.h"
#include "experiments/calibration.h"
#include "experiments/files.h"
#include "sim/scenario/text.h"

#include <stdio.h>

typedef struct {
    guint count; /* Of expectations, and of invariants that are broken or waived. */
    guint failures;
    guint expectations;
    guint unmet;
    GString *junit; /* The <testsuite> elements. */
} Results;

static char *to_xml(const char *text)
{
    g_autofree char *printable = text_printable(text);
    return g_markup_escape_text(printable, -1);
}

static void add_case(Results *suite, const char *path, const char *wanted, const char *actual,
                     bool is_met)
{
    g_autofree char *class_name = to_xml(path);
    g_autofree char *name = to_xml(wanted);
    suite->count++;
    suite->failures += !is_met;
    print_line("  %-4s  %-50s  is %s", is_met ? "ok" : "FAIL", wanted, actual);
    g_string_append_printf(suite->junit, "    <testcase classname=\"%s\" name=\"%s\">", class_name,
                           name);
    if (!is_met) {
        g_string_append_printf(suite->junit, "<failure message=\"it is %s\"/>", actual);
    }
    g_string_append_printf(suite->junit, "<system-out>%s</system-out></testcase>\n", actual);
}

/* Only those that are broken or waived get a line. */
static void judge_invariants(const char *path, const Scenario *scenario, const Summary *summary,
                             Results *suite)
{
    const char *name = NULL;
    for (size_t i = 0; (name = invariant_name(i)); i++) {
        const bool is_waived = invariant_is_waived(scenario, name);
        if (is_waived || summary_get(summary, "invariants.%s", name) > 0) {
            g_autofree char *wanted = g_strconcat("invariant ", name, NULL);
            g_autofree char *status = invariant_status(scenario, summary, name);
            add_case(suite, path, wanted, status, is_waived);
        }
    }
    if (invariants_are_broken(summary)) {
        print_line("        %s", summary_get_text(summary, "invariants.first"));
    }
}

static void judge(const char *path, const Scenario *scenario, const Summary *summary,
                  Results *results)
{
    const GArray *expectations = scenario->expectations;
    g_autofree char *name = to_xml(path);
    g_autoptr(GString) cases = g_string_new(NULL);
    Results suite = { .junit = cases };
    print_line("%s%s", path, expectations->len ? "" : ": it runs, but has no `expect` section");
    for (guint i = 0; i < expectations->len; i++) {
        const Expectation *expectation = &g_array_index(expectations, Expectation, i);
        g_autofree char *wanted = expectation_describe(expectation);
        g_autofree char *actual = expectation_actual(expectation, summary);
        add_case(&suite, path, wanted, actual, expectation_is_met(expectation, summary));
    }
    results->expectations += suite.count;
    results->unmet += suite.failures;
    judge_invariants(path, scenario, summary, &suite);
    fflush(stdout);
    g_string_append_printf(
        results->junit,
        "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\">\n%s  </testsuite>\n", name,
        suite.count, suite.failures, cases->str);
    results->count += suite.count;
    results->failures += suite.failures;
}

static bool write_junit(const char *path, const Results *results, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *xml = g_strdup_printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                           "<testsuites tests=\"%u\" failures=\"%u\">\n"
                                           "%s</testsuites>\n",
                                           results->count, results->failures, results->junit->str);
    return folder_make(folder, error) && file_write(path, xml, strlen(xml), error);
}

/* `--junit a.yaml b.yaml`, with the report's name forgotten, must not overwrite a scenario. */
static bool check_junit_path(const char *path, GError **error)
{
    return !path || !(g_str_has_suffix(path, ".yaml") || g_str_has_suffix(path, ".yml")) ||
           bad_input(error, "--junit would overwrite %s; name an XML file to write", path);
}

/* All of them, so that a mistake in the last does not wait for the others to run. */
static GPtrArray *load_all(const TrialOptions *options, char **paths, GError **error)
{
    g_autoptr(GPtrArray) scenarios = g_ptr_array_new_with_free_func((GDestroyNotify)scenario_free);
    for (char **path = paths; *path; path++) {
        const ScenarioSource source = trial_options_source(options, *path);
        g_autoptr(Scenario) scenario = scenario_load(&source, error);
        if (!scenario || !expect_validate(scenario, error)) {
            return NULL;
        }
        g_ptr_array_add(scenarios, g_steal_pointer(&scenario));
    }
    if (!scenarios->len) {
        bad_input(error, "name at least one scenario to check");
        return NULL;
    }
    return g_steal_pointer(&scenarios);
}

static bool check(const Command *command, char ***words, GError **error)
{
    g_auto(TrialOptions) options = { 0 };
    g_autofree char *junit_path = NULL;
    const GOptionEntry own[] = {
        OPTION_TEXT("junit", &junit_path, "FILE", "Also write the results as JUnit XML"),
        { 0 },
    };
    if (!trial_options_parse(&options, command, own, G_MAXUINT, words, error) ||
        !check_junit_path(junit_path, error)) {
        return false;
    }
    g_autoptr(GPtrArray) scenarios = load_all(&options, *words, error);
    if (!scenarios) {
        return false;
    }
    g_autoptr(GString) junit = g_string_new(NULL);
    Results results = { .junit = junit };
    for (guint i = 0; i < scenarios->len; i++) {
        const ScenarioSource source = trial_options_source(&options, (*words)[i]);
        const Trial trial = { .source = &source,
                              .scenario = scenarios->pdata[i],
                              .seeds = options.seeds,
                              .jobs = options.jobs,
                              .warns = true,
                              .may_bracket = expect_needs_bracket(scenarios->pdata[i]),
                              .has_twin = expect_needs_twin(scenarios->pdata[i]) };
        g_autoptr(Summary) summary =
            calibration_apply(scenarios->pdata[i], error) ? trial_run(&trial, error) : NULL;
        if (!summary) {
            g_prefix_error(error, "%s: ", source.path);
            return false;
        }
        judge(source.path, trial.scenario, summary, &results);
    }
    print_line("Expectations met: %u of %u. Invariants broken: %u.",
               results.expectations - results.unmet, results.expectations,
               results.failures - results.unmet);
    return (!junit_path || write_junit(junit_path, &results, error)) && !results.failures;
}

const Command check_command = {
    "check", "SCENARIO...", "Test scenarios against their `expect` sections and the invariants.",
    check
};
