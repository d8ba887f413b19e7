#include "experiments/compare/compare.h"
#include "analysis/comparison/comparison_text.h"
#include "cli/common/output.h"
#include "cli/options/trial_options.h"
#include "experiments/compare/compare_folder.h"
#include "experiments/folders/staging.h"
#include "experiments/processes/progress.h"
#include "experiments/trial/variants.h"
#include "inputs/text/error.h"
#include "inputs/text/quantity.h"

typedef struct {
    TrialOptions trial;
    const char *const *after;
    const char *const *before;
    const char *const *gates;
    const char *margin;
    const char *out;
    int seeds;
    bool no_baseline;
    bool all;
    bool markdown;
    bool json;
} Options;

static const Option table[] = {
    { "change", "KEY=VALUE", "A setting for the side after", INTO(Options, after),
      NAMES_ASSIGNMENT },
    { "before", "KEY=VALUE", "A setting for the side before", INTO(Options, before),
      NAMES_ASSIGNMENT },
    { "gate", "METRIC", "Fail only on this metric, in which * matches anything",
      INTO(Options, gates), NAMES_METRIC },
    { "margin", "PERCENT", "Let a change of this share of the value before pass",
      INTO(Options, margin), .default_text = "5" },
    { "no-baseline", NULL, "Skip the twins, and so the costs", INTO(Options, no_baseline) },
    { "all", NULL, "List every metric that differs", INTO(Options, all) },
    { "markdown", NULL, "Print Markdown, for a pull request", INTO(Options, markdown) },
    { "json", NULL, "Print every metric as JSON", INTO(Options, json) },
    { "out", "DIR", "Also write the comparison here, with a run folder for each side",
      INTO(Options, out), NAMES_FOLDER },
    { "seeds", "N", "Pair N consecutive seeds", INTO(Options, seeds), .default_text = "12",
      .min = 1, .max = SEEDS_MAX },
    { 0 },
};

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

static bool run_and_print(const Options *options, ComparePlan plan, const char *name,
                          GError **error)
{
    g_autoptr(Staging) staging =
        options->out ? staging_begin(options->out, &compare_folder_kind, error) : NULL;
    if (options->out && !staging) {
        return false;
    }
    plan.folder = staging ? staging_path(staging) : NULL;
    g_autoptr(ComparisonResult) result = compare_run(&plan, error);
    if (!result) {
        return false;
    }
    g_autofree char *title = make_title(name, &plan);
    const ComparisonStyle style = { .title = title,
                                    .is_markdown = options->markdown,
                                    .lists_all = options->all,
                                    .has_named_gates = options->gates != NULL };
    const bool is_saved = staging &&
                          compare_folder_write_result(plan.folder, result, style, error) &&
                          staging_publish(staging, error);
    g_clear_pointer(&staging, staging_free); /* Printing may block, and must not hold up Ctrl-C. */
    if (options->json) {
        print_json(comparison_to_json(result));
    } else {
        print_text(comparison_to_text(result, &style));
    }
    if (is_saved) {
        progress_note("results are in %s", options->out);
    }
    return (is_saved || !options->out) && !result->regressions;
}

static bool compare(const void *given, const char *const *arguments, GError **error)
{
    const Options *options = given;
    const double margin_percent = quantity_parse_number(options->margin, "%");
    if (!(margin_percent >= 0)) {
        return bad_input(error, "--margin is \"%s\"; expected a percentage, such as 2.5",
                         options->margin);
    }
    if (options->seeds < 2) {
        return bad_input(error, "one seed cannot tell a change from noise; give --seeds 2 or more");
    }
    if (options->json && options->markdown) {
        return bad_input(error, "--json and --markdown both say what to print; choose one");
    }
    g_autoptr(Source) source = source_new(&options->trial, arguments[0], error);
    g_autoptr(Variants) variants = source ? variants_new(source, error) : NULL;
    if (!variants) {
        return false;
    }
    const ComparePlan plan = { .source = variants->source,
                               .before = options->before,
                               .after = options->after,
                               .rules = { options->gates, margin_percent },
                               .seeds = options->seeds,
                               .jobs = trial_options_jobs(&options->trial),
                               .has_twins = !options->no_baseline };
    return run_and_print(options, plan, variants->base->name, error);
}

const Command compare_command = {
    .name = "compare",
    .summary = "Run paired seeds before and after a change; fail if it is worse.",
    .example = "regression --change nara.invite_every=5m --gate airtime.nara_s",
    .arguments = "SCENARIO",
    .arguments_name = NAMES_SCENARIO,
    .most_arguments = 1,
    .options = table,
    .shared_options = trial_options,
    .options_bytes = sizeof(Options),
    .run = compare,
};
