#include "experiments/compare/compare_folder.h"

#include "experiments/folders/files.h"
#include "experiments/folders/manifest.h"
#include "experiments/folders/run_folder.h"
#include "experiments/trial/trial.h"

#define JSON_FILE "comparison.json"
#define MARKDOWN_FILE "comparison.md"

static bool is_marked(const char *path)
{
    g_autofree char *json_path = g_build_filename(path, JSON_FILE, NULL);
    g_autofree char *side = g_build_filename(path, "after", NULL);
    json_auto_t *result = json_load_file(json_path, 0, NULL);
    return json_is_object(json_object_get(result, "metrics")) && run_folder_kind.is_marked(side);
}

const FolderKind compare_folder_kind = { "comparison",
                                         "comparison\\.(json|md)|(before|after)/(" RUN_ENTRIES ")?",
                                         NULL, is_marked };

static bool write_side(const char *folder, const Batch *batch, const BatchPoint *point,
                       unsigned jobs, GError **error)
{
    g_autofree char *path = g_build_filename(folder, point->label, NULL);
    g_autoptr(Scenario) scenario = batch_load_point(batch, point, error);
    ScenarioSource source = batch->source;
    source.overrides = (const char *const *)point->overrides;
    const Trial trial = { .source = &source,
                          .scenario = scenario,
                          .seeds = 1,
                          .jobs = jobs,
                          .has_twin = batch->has_twins,
                          .outputs.folder = path };
    g_autoptr(Summary) summary =
        scenario && folder_make(path, error) ? trial_run(&trial, error) : NULL;
    return summary && manifest_write(path, &run_folder_kind, error);
}

bool compare_folder_write_sides(const char *folder, const Batch *batch, unsigned jobs,
                                GError **error)
{
    for (guint i = 0; i < batch->points->len; i++) {
        if (!write_side(folder, batch, batch->points->pdata[i], jobs, error)) {
            return false;
        }
    }
    return true;
}

bool compare_folder_write_result(const char *folder, const ComparisonResult *result,
                                 ComparisonStyle style, GError **error)
{
    style.is_markdown = true;
    json_auto_t *object = comparison_to_json(result);
    g_autofree char *json = file_text_of_json(object);
    g_autofree char *markdown = comparison_to_text(result, &style);
    return file_write_in(folder, MARKDOWN_FILE, markdown, error) &&
           file_write_in(folder, JSON_FILE, json, error);
}
