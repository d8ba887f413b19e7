#include "experiments/compare.h"
#include "analysis/verdicts/comparison_text.h"
#include "cli/trial_options.h"
#include "sim/scenario/quantity.h"

#include <stdio.h>

#define DEFAULT_SEEDS 12
#define DEFAULT_MARGIN_PERCENT 5

static char *make_title(const char *name, const ComparePlan *plan)
{
    GString *title = g_string_new(name);
    const char *const *sides[] = { plan->before, plan->after };
    g_string_append_printf(title, ", %u paired seeds", plan->seeds);
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        if (sides[side]) {
            g_autofree char *changes = g_strjoinv(" ", (char **)sides[side]);
            g_string_append_printf(title, "; %s: %s", side ? "after" : "before", changes);
        }
    }
    return g_string_free(title, FALSE);
}

static bool read_margin(const char *text, double *percent, GError **error)
{
    *percent = text ? quantity_parse_number(text, "%") : DEFAULT_MARGIN_PERCENT;
    return *percent >= 0 ||
           bad_input(error, "--margin is \"%s\"; expected a percentage, such as 2.5", text);
}

static bool run_and_print(const ComparePlan *plan, const char *name, ComparisonStyle style,
                          bool json, GError **error)
{
    g_autoptr(ComparisonResult) result = compare_run(plan, error);
    if (!result) {
        return false;
    }
    if (json) {
        print_json(comparison_to_json(result));
    } else {
        g_autofree char *title = make_title(name, plan);
        style.title = title;
        g_autofree char *text = comparison_to_text(result, &style);
        fputs(text, stdout);
    }
    return !result->regressions;
}

static bool compare(const Command *command, char ***words, GError **error)
{
    g_auto(TrialOptions) options = { .seeds = DEFAULT_SEEDS };
    g_auto(GStrv) after = NULL;
    g_auto(GStrv) before = NULL;
    g_auto(GStrv) gates = NULL;
    g_autofree char *margin = NULL;
    gboolean no_baseline = FALSE;
    gboolean all = FALSE;
    gboolean markdown = FALSE;
    gboolean json = FALSE;
    const GOptionEntry own[] = {
        OPTION_TEXTS("change", &after, "KEY=VALUE", "A setting for the side after; repeatable"),
        OPTION_TEXTS("before", &before, "KEY=VALUE", "A setting for the side before; repeatable"),
        OPTION_TEXTS("gate", &gates, "METRIC", "Fail only on this; repeatable, and * matches any"),
        OPTION_TEXT("margin", &margin, "PERCENT", "Let changes of this size pass (default: 5)"),
        OPTION_FLAG("no-baseline", &no_baseline, "Skip the twins, and so the costs"),
        OPTION_FLAG("all", &all, "List every metric that differs"),
        OPTION_FLAG("markdown", &markdown, "Print Markdown"),
        OPTION_FLAG("json", &json, "Print every metric as JSON"),
        { 0 },
    };
    double margin_percent = 0;
    if (!trial_options_parse(&options, command, own, 1, words, error) ||
        !read_margin(margin, &margin_percent, error)) {
        return false;
    }
    if (options.seeds < 2) {
        return bad_input(error, "one seed cannot tell a change from noise; give --seeds 2 or more");
    }
    if (json && markdown) {
        return bad_input(error, "--json and --markdown both say what to print; choose one");
    }
    g_autoptr(Scenario) base = trial_options_load_base(&options, (*words)[0], error);
    if (!base) {
        return false;
    }
    const ComparePlan plan = { .source = trial_options_source(&options, (*words)[0]),
                               .before = (const char *const *)before,
                               .after = (const char *const *)after,
                               .rules = { (const char *const *)gates, margin_percent },
                               .seeds = options.seeds,
                               .jobs = options.jobs,
                               .has_twins = !no_baseline };
    const ComparisonStyle style = { .is_markdown = markdown,
                                    .lists_all = all,
                                    .has_named_gates = gates != NULL };
    return run_and_print(&plan, base->name, style, json, error);
}

const Command compare_command = {
    "compare", "SCENARIO", "Run paired seeds before and after a change; fail if it is worse.",
    compare
};
