#include "analysis/verdicts/sweep_summary.h"
#include "analysis/verdicts/sweep_text.h"
#include "cli/trial_options.h"
#include "experiments/progress.h"
#include "experiments/run_folder.h"
#include "experiments/slurm.h"

#include <stdio.h>

#define SEEDS_NOT_GIVEN G_MAXUINT
#define ARRAY_SIZE_MAX 1000 /* Slurm's own default limit. */

typedef struct {
    TrialOptions trial;
    char **varied;
    char *out;
    gboolean no_baseline;
    gboolean slurm;
    char *partition;
    char **sbatch;
    char *array_size;
    char *ticket;
} Options;

static void options_clear(Options *options)
{
    trial_options_clear(&options->trial);
    g_strfreev(options->varied);
    g_free(options->out);
    g_free(options->partition);
    g_strfreev(options->sbatch);
    g_free(options->array_size);
    g_free(options->ticket);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool parse(Options *options, const Command *command, char ***words, GError **error)
{
    const GOptionEntry own[] = {
        OPTION_TEXTS("vary", &options->varied, "KEY=A,B,C", "Try each of these values; repeatable"),
        OPTION_TEXT("out", &options->out, "DIR",
                    "Write the results here (default: runs/NAME-sweep)"),
        OPTION_FLAG("no-baseline", &options->no_baseline, "Skip the twins, and so the costs"),
        OPTION_FLAG("slurm", &options->slurm, "Run as a Slurm job array, on a shared folder"),
        OPTION_TEXT("partition", &options->partition, "NAME", "With --slurm: where to run"),
        OPTION_TEXTS("sbatch", &options->sbatch, "OPTION",
                     "With --slurm: an option for sbatch, such as --time=30; repeatable"),
        OPTION_TEXT("array-size", &options->array_size, "N",
                    "With --slurm: submit at most N elements"),
        { "slurm-task", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &options->ticket, NULL,
          NULL },
        { 0 },
    };
    if (!trial_options_parse(&options->trial, command, own, 1, words, error)) {
        return false;
    }
    if (!options->slurm && (options->partition || options->sbatch || options->array_size)) {
        return bad_input(error, "--partition, --sbatch and --array-size need --slurm");
    }
    for (char **option = options->sbatch; option && *option; option++) {
        if (**option != '-') {
            return bad_input(error, "--sbatch is \"%s\"; expected an option, such as --time=30",
                             *option);
        }
    }
    return !options->out || *options->out ||
           bad_input(error, "--out is empty; expected the name of a folder");
}

static void add_each(GStrvBuilder *builder, const char *option, const char *const *values)
{
    for (const char *const *value = values; value && *value; value++) {
        g_strv_builder_add_many(builder, option, *value, NULL);
    }
}

static bool do_on_slurm(const Sweep *sweep, const GArray *tasks, const Options *options,
                        GError **error)
{
    const ScenarioSource *source = &sweep->plan->batch->source;
    g_autofree char *seeds = g_strdup_printf("--seeds=%u", sweep->plan->batch->seeds);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    add_each(builder, "--set", source->overrides);
    add_each(builder, "--vary", (const char *const *)options->varied);
    add_each(builder, "--nodes", (const char *[]){ source->nodes_path, NULL });
    g_strv_builder_add_many(builder, "--out", options->out, seeds,
                            options->no_baseline ? "--no-baseline" : NULL, NULL);
    add_each(builder, "--", (const char *[]){ source->path, NULL });
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(GStrv) sbatch = trial_join_overrides(
        (const char *const *)options->sbatch,
        options->partition ? (const char *[]){ "--partition", options->partition, NULL } : NULL);
    SlurmRequest request = { .arguments = (const char *const *)arguments,
                             .sbatch_options = (const char *const *)sbatch,
                             .array_size_max = ARRAY_SIZE_MAX,
                             .running_max = options->trial.jobs };
    return option_read_count("--array-size", options->array_size, 1, ARRAY_SIZE_MAX,
                             &request.array_size_max, error) &&
           slurm_do_tasks(sweep, tasks, &request, error);
}

static void announce(const Batch *batch, size_t undone)
{
    size_t twins = 0;
    for (guint i = 0; i < batch->tasks->len; i++) {
        twins += batch_task(batch, i)->is_twin;
    }
    progress_note("points: %u, seeds: %u, runs: %zu, twins: %zu, done earlier: %zu",
                  batch->points->len, batch->seeds, batch->tasks->len - twins, twins,
                  batch->tasks->len - undone);
}

static bool carry_out(const SweepPlan *plan, const char *name, const Options *options,
                      GError **error)
{
    g_autoptr(SweepFolder) folder =
        options->ticket ? sweep_folder_join(options->out) : sweep_folder_open(options->out, error);
    const Sweep sweep = { plan, folder };
    if (!folder || options->ticket) {
        return folder && slurm_do_element(&sweep, options->ticket, error);
    }
    g_autoptr(GArray) tasks = sweep_find_undone(&sweep, 0, 1);
    announce(plan->batch, tasks->len);
    const bool has_run = options->slurm ? do_on_slurm(&sweep, tasks, options, error)
                                        : sweep_do_tasks(&sweep, tasks, options->trial.jobs, error);
    json_auto_t *summary = has_run ? sweep_finish(&sweep, name, error) : NULL;
    if (!summary) {
        return false;
    }
    g_autofree char *text = sweep_to_text(summary);
    fputs(text, stdout);
    print_line("Results are in %s", options->out);
    fflush(stdout);
    const size_t broken = sweep_summary_broken_points(summary);
    if (broken) {
        progress_note("an invariant broke at %zu of the points; see the column `invariants.first` "
                      "of " SWEEP_TABLE_FILE,
                      broken);
    }
    const size_t failed = sweep_summary_failed_runs(summary);
    if (failed) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED,
                    "%zu of %u runs failed; the column `error` of " SWEEP_TABLE_FILE
                    " says why%s%s. The same command tries only those again",
                    failed, plan->batch->points->len * plan->batch->seeds,
                    options->slurm ? ", and Slurm's logs are in " : "",
                    options->slurm ? folder->parts : "");
    }
    return !failed && !broken;
}

static bool sweep(const Command *command, char ***words, GError **error)
{
    g_auto(Options) options = { .trial.seeds = SEEDS_NOT_GIVEN };
    g_autoptr(GPtrArray) axes = sweep_axes_new();
    if (!parse(&options, command, words, error)) {
        return false;
    }
    for (char **text = options.varied; text && *text; text++) {
        if (!sweep_axes_parse(axes, *text, error)) {
            return false;
        }
    }
    unsigned seeds = 1;
    g_autoptr(Scenario) base = trial_options_load_base(&options.trial, (*words)[0], error);
    if (!base || !sweep_axes_read(axes, &seeds, base, error)) {
        return false;
    }
    if (!axes->len) {
        return bad_input(error, "nothing is varied; give --vary KEY=A,B,C, such as --vary "
                                "radio.hop_limit=3,5,7, or add a `sweep` section to the scenario");
    }
    if (!options.out) {
        g_autofree char *path = run_folder_default_path(base->name);
        options.out = g_strconcat(path, "-sweep", NULL);
    }
    seeds = options.trial.seeds == SEEDS_NOT_GIVEN ? seeds : options.trial.seeds;
    const ScenarioSource source = trial_options_source(&options.trial, (*words)[0]);
    g_autoptr(SweepPlan) plan = sweep_plan_new(&source, axes, seeds, !options.no_baseline, error);
    return plan && carry_out(plan, base->name, &options, error);
}

const Command sweep_command = { "sweep", "SCENARIO",
                                "Run every combination of some settings, here or on Slurm.",
                                sweep };
