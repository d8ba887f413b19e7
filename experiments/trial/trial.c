#include "experiments/trial/trial.h"

#include "analysis/report/run_report.h"
#include "analysis/verdicts/costs.h"
#include "analysis/verdicts/verdict.h"
#include "experiments/folders/files.h"
#include "experiments/folders/report_files.h"
#include "experiments/folders/run_folder.h"
#include "experiments/processes/pool.h"
#include "experiments/processes/progress.h"
#include "experiments/trial/bracket.h"
#include "sim/run.h"

#include <inttypes.h>

typedef struct {
    const Trial *trial;
    unsigned sides;        /* Tasks for each seed: the run, and then perhaps its twin. */
    Measurement **halves;  /* By task, until the seed's other side is in. */
    GPtrArray *summaries;  /* By seed. */
    GPtrArray *node_costs; /* Likewise, if there are twins. */
    ReportParts parts[2];  /* Of the first seed's run and twin. */
} Tasks;

typedef struct {
    Analysis *analysis;
    const Scenario *scenario;
    volatile double *progress;
} Watcher;

static void watch(void *context, const Record *records, size_t count)
{
    const Watcher *watcher = context;
    analysis_take(watcher->analysis, records, count);
    progress_follow(watcher->progress, watcher->scenario, records, count);
}

static void watch_link(void *context, uint32_t a, uint32_t b)
{
    analysis_take_link(((const Watcher *)context)->analysis, a, b);
}

static void watch_screen(void *context, uint32_t node, G_GNUC_UNUSED int64_t time_us,
                         const uint8_t frame[NARA_SCREEN_BYTES])
{
    analysis_take_screen(((const Watcher *)context)->analysis, node, frame);
}

char **trial_join_overrides(const char *const *first, const char *const *second)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (first) {
        g_strv_builder_addv(builder, (const char **)first);
    }
    if (second) {
        g_strv_builder_addv(builder, (const char **)second);
    }
    return g_strv_builder_end(builder);
}

Scenario *trial_load_with_seed(const ScenarioSource *source, uint64_t seed, GError **error)
{
    g_autofree char *assignment = g_strdup_printf("seed=%" PRIu64, seed);
    g_auto(GStrv) overrides =
        trial_join_overrides(source->overrides, (const char *[]){ assignment, NULL });
    ScenarioSource changed = *source;
    changed.overrides = (const char *const *)overrides;
    return scenario_load(&changed, error);
}

static GBytes *measure(const Scenario *scenario, const AnalysisOptions *options,
                       const ScenarioNode *recorded, volatile double *progress, GError **error)
{
    g_autofree char *recording_path =
        recorded ? g_build_filename(options->folder, RECORDING_FILE, NULL) : NULL;
    g_autoptr(Analysis) analysis = analysis_new(scenario, options, error);
    Watcher watcher = { analysis, scenario, progress };
    const RunOptions run = { .warns = options->warns,
                             .game_off = options->game_off,
                             .sink = watch,
                             .on_link = options->folder ? watch_link : NULL,
                             .on_screen = options->folder ? watch_screen : NULL,
                             .context = &watcher,
                             .recording_path = recording_path,
                             .recorded_node = recorded ? recorded - scenario->nodes : 0 };
    uint64_t digest = 0;
    if (!analysis || !run_scenario(scenario, &run, &digest, error)) {
        return NULL;
    }
    g_autoptr(Measurement) measurement = analysis_finish(analysis, digest, error);
    return measurement ? measurement_to_bytes(measurement) : NULL;
}

GBytes *trial_measure(const Scenario *scenario, const AnalysisOptions *options,
                      volatile double *progress, GError **error)
{
    return measure(scenario, options, NULL, progress, error);
}

static GBytes *work(void *context, size_t task, volatile double *progress, GError **error)
{
    const Tasks *tasks = context;
    const Trial *trial = tasks->trial;
    const size_t seed_index = task / tasks->sides;
    AnalysisOptions options = { .game_off = task % tasks->sides,
                                .frames = trial->frames,
                                .warns = trial->warns && task == 0 };
    if (seed_index > 0) {
        g_autoptr(Scenario) scenario =
            trial_load_with_seed(trial->source, trial->scenario->seed + seed_index, error);
        if (!scenario) {
            return NULL;
        }
        /* Calibration and the bracket change these after loading. */
        scenario->background_scale = trial->scenario->background_scale;
        scenario->propagation.model = trial->scenario->propagation.model;
        return trial_measure(scenario, &options, progress, error);
    }
    g_autofree char *folder = NULL;
    if (trial->folder) {
        folder = g_build_filename(trial->folder, options.game_off ? TWIN_FOLDER : NULL, NULL);
        if (!folder_make(folder, error)) {
            return NULL;
        }
    }
    options.folder = folder;
    return measure(trial->scenario, &options, options.game_off ? NULL : trial->recorded, progress,
                   error);
}

static void take(void *context, size_t task, GBytes *result)
{
    Tasks *tasks = context;
    const size_t seed_index = task / tasks->sides;
    Measurement **pair = &tasks->halves[seed_index * tasks->sides];
    tasks->halves[task] = measurement_from_bytes(result);
    if (seed_index == 0) {
        tasks->parts[task] = tasks->halves[task]->parts;
        tasks->halves[task]->parts = (ReportParts){ 0 };
    }
    if (tasks->trial->has_twin) {
        if (!pair[0] || !pair[1]) {
            return;
        }
        tasks->node_costs->pdata[seed_index] =
            costs_add_by_node(pair[0], pair[1], tasks->trial->scenario);
        g_clear_pointer(&pair[1], measurement_free);
    }
    tasks->summaries->pdata[seed_index] = g_steal_pointer(&pair[0]->summary);
    g_clear_pointer(&pair[0], measurement_free);
}

static char *describe(void *context, size_t task)
{
    const Tasks *tasks = context;
    return g_strdup_printf("the %s of seed %" PRIu64, task % tasks->sides ? "game-off twin" : "run",
                           tasks->trial->scenario->seed + task / tasks->sides);
}

static bool add_node_costs(const Tasks *tasks, Summary *summary, GError **error)
{
    const Trial *trial = tasks->trial;
    g_autofree NodeCost *costs =
        node_costs_of_seeds(tasks->node_costs, trial->scenario->node_count);
    node_costs_summarize(costs, trial->scenario, summary);
    return !trial->folder || node_costs_write_table(costs, trial->scenario, trial->folder, error);
}

static bool write_files(const Tasks *tasks, const Summary *summary, GError **error)
{
    const Trial *trial = tasks->trial;
    json_auto_t *report =
        run_report_new(trial->scenario, summary, tasks->parts[0].figures, tasks->parts[1].figures);
    g_autofree char *yaml = scenario_to_yaml(trial->scenario);
    g_autofree char *json = summary_to_json(summary);
    return file_write_in(trial->folder, SCENARIO_FILE, yaml, error) &&
           scenario_write_terrain(trial->scenario, trial->folder, error) &&
           (trial->seeds == 1 || summary_write_table(tasks->summaries, trial->folder, error)) &&
           report_files_write(trial->folder, report, tasks->parts[0].bulk, error) &&
           file_write_in(trial->folder, SUMMARY_FILE, json, error);
}

static void tasks_clear(Tasks *tasks)
{
    for (size_t task = 0; task < (size_t)tasks->trial->seeds * tasks->sides; task++) {
        g_clear_pointer(&tasks->halves[task], measurement_free);
    }
    g_free(tasks->halves);
    g_ptr_array_unref(tasks->summaries);
    g_ptr_array_unref(tasks->node_costs);
    report_parts_clear(&tasks->parts[0]);
    report_parts_clear(&tasks->parts[1]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tasks, tasks_clear)

Summary *trial_run(const Trial *trial, GError **error)
{
    const unsigned sides = trial->has_twin ? 2 : 1;
    const size_t task_count = (size_t)trial->seeds * sides;
    g_auto(Tasks) tasks = { .trial = trial,
                            .sides = sides,
                            .halves = g_new0(Measurement *, task_count),
                            .summaries = summaries_new(),
                            .node_costs = g_ptr_array_new_with_free_func(g_free) };
    g_ptr_array_set_size(tasks.node_costs, trial->seeds);
    g_ptr_array_set_size(tasks.summaries, trial->seeds);
    const bool is_bracketed = bracket_is_wanted(trial);
    g_autofree char *first = is_bracketed ? bracket_activity(trial->scenario, 0) : NULL;
    const char *activity = first ? first : trial->activity;
    if (!pool_run(&(PoolWork){ task_count, trial->jobs, &tasks, work, take, describe, activity },
                  error)) {
        return NULL;
    }
    g_autoptr(Summary) summary = summary_of_seeds(tasks.summaries);
    if ((trial->has_twin && !add_node_costs(&tasks, summary, error)) ||
        (is_bracketed && !bracket_add(trial, summary, error))) {
        return NULL;
    }
    verdict_judge(trial->scenario, summary);
    if (trial->folder && !write_files(&tasks, summary, error)) {
        return NULL;
    }
    return g_steal_pointer(&summary);
}
