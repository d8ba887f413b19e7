#include "experiments/compare_folder.h"

#include "experiments/draft.h"
#include "experiments/files.h"
#include "experiments/run_folder.h"
#include "experiments/trial.h"
#include "sim/error.h"

#include <stdio.h>

#define JSON_FILE "comparison.json"
#define MARKDOWN_FILE "comparison.md"

static const char *const sides[] = { "before", "after", NULL };
static const char *const results[] = { JSON_FILE, MARKDOWN_FILE, NULL };

bool compare_folder_check(const char *folder, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    bool is_foreign = !entries && g_file_test(folder, G_FILE_TEST_IS_REGULAR);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        is_foreign |= !g_strv_contains(sides, name) && !g_strv_contains(results, name) &&
                      !g_str_has_prefix(name, DRAFT_PREFIX);
    }
    if (is_foreign) {
        return bad_input(
            error,
            "%s holds something other than a comparison, so it is left as it is; name a "
            "new or empty folder with --out",
            folder);
    }
    for (const char *const *side = sides; *side; side++) {
        g_autofree char *path = g_build_filename(folder, *side, NULL);
        g_autoptr(Draft) draft = draft_begin(path, error);
        if (!draft) {
            return false;
        }
    }
    return true;
}

static bool write_side(const char *folder, const Batch *batch, const BatchPoint *point,
                       unsigned jobs, GError **error)
{
    g_autofree char *path = g_build_filename(folder, point->label, NULL);
    g_autoptr(Scenario) scenario = batch_load_point(batch, point, error);
    ScenarioSource source = batch->source;
    source.overrides = (const char *const *)point->overrides;
    const Trial trial = { &source, scenario, .seeds = 1, .jobs = jobs,
                          .has_twin = batch->has_twins };
    g_autoptr(Summary) summary = scenario ? trial_run_into(path, trial, error) : NULL;
    return summary != NULL;
}

bool compare_folder_write_sides(const char *folder, const Batch *batch, unsigned jobs,
                                GError **error)
{
    for (const char *const *name = results; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        remove(path);
    }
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
