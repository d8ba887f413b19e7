#include "experiments/runner/measure.h"

#include "experiments/folders/files.h"
#include "experiments/folders/run_folder.h"
#include "experiments/processes/progress.h"
#include "sim/run.h"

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

GBytes *measure_run(const Scenario *scenario, bool is_twin, const RunOutputs *outputs,
                    volatile double *progress, GError **error)
{
    g_autofree char *folder =
        outputs->folder ? g_build_filename(outputs->folder, is_twin ? TWIN_FOLDER : NULL, NULL)
                        : NULL;
    if (folder && !folder_make(folder, error)) {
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
    const RunOptions run = { .warns = outputs->warns && !is_twin,
                             .game_off = is_twin,
                             .sink = watch,
                             .on_link = folder ? watch_link : NULL,
                             .on_screen = folder ? watch_screen : NULL,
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
