#include "experiments/runner/measure.h"

#include "experiments/folders/files.h"
#include "experiments/folders/run_folder.h"
#include "experiments/processes/progress.h"
#include "inputs/text/text.h"
#include "sim/run.h"

#include <stdio.h>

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

/* At once, since a long run of a mistaken mesh is not worth waiting for. */
static void warn_of_pieces(const Run *run, const Scenario *scenario)
{
    g_autofree char *warning = run_survey(run);
    if (warning) {
        g_autofree char *name = text_printable(scenario->name);
        fprintf(stderr, "Warning: %s: %s\n", name, warning);
    }
}

GBytes *measure_run(const Scenario *scenario, bool is_twin, const RunOutputs *outputs,
                    volatile double *progress, GError **error)
{
    g_autofree char *folder =
        outputs->folder ? g_build_filename(outputs->folder, is_twin ? TWIN_FOLDER : NULL, NULL)
                        : NULL;
    g_autofree char *logs =
        folder && outputs->logs ? g_build_filename(folder, LOGS_FOLDER, NULL) : NULL;
    if (folder && !folder_make(logs ? logs : folder, error)) {
        return NULL;
    }
    const ScenarioNode *recorded = is_twin ? NULL : outputs->recorded;
    g_autofree char *recording_path =
        recorded ? g_build_filename(folder, RECORDING_FILE, NULL) : NULL;
    const AnalysisOptions options = { .game_off = is_twin,
                                      .folder = folder,
                                      .frames = outputs->frames };
    g_autoptr(Analysis) analysis = analysis_new(scenario, &options, error);
    Watcher watcher = { analysis, scenario, progress };
    const RunOptions run_options = { .game_off = is_twin,
                                     .sink = watch,
                                     .context = &watcher,
                                     .logs_folder = logs,
                                     .recording_path = recording_path,
                                     .recorded_node = recorded ? recorded - scenario->nodes : 0 };
    Run *run = analysis ? run_begin(scenario, &run_options, error) : NULL;
    if (run && outputs->warns && !is_twin) {
        warn_of_pieces(run, scenario);
    }
    uint64_t digest = 0;
    if (!run || !run_finish(run, &digest, error)) {
        return NULL;
    }
    g_autoptr(Measurement) measurement = analysis_finish(analysis, digest, error);
    return measurement ? measurement_to_bytes(measurement) : NULL;
}
