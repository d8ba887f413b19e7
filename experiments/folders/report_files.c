#include "experiments/folders/report_files.h"

#include "analysis/report/page.h"
#include "experiments/folders/files.h"
#include "experiments/folders/manifest.h"
#include "experiments/processes/progress.h"
#include "inputs/text/error.h"

#include <stdio.h>

bool report_files_write(const char *folder, const json_t *data, const char *members, GError **error)
{
    g_autofree char *text = page_data_to_text(data, members);
    g_autofree char *html = page_to_html(data, text);
    return file_write_in(folder, REPORT_DATA_FILE, text, error) &&
           file_write_in(folder, REPORT_PAGE_FILE, html, error);
}

static bool replace_keeping_page(const char *folder, const char *path, const char *html,
                                 GError **error)
{
    g_autofree char *stem = g_build_filename(folder, "report" ASIDE_SUFFIX, NULL);
    g_autofree char *aside = file_move_to_free_name(path, stem, ".html", error);
    if (!aside) {
        return false;
    }
    const bool is_written = file_replace_in(folder, REPORT_PAGE_FILE, html, error);
    if (is_written || rename(aside, path) != 0) {
        progress_note("the earlier page may hold edits, so it was moved to %s", aside);
    }
    return is_written;
}

bool report_files_write_page(const char *folder, const json_t *data, GError **error)
{
    g_autofree char *text = page_data_to_text(data, NULL);
    g_autofree char *html = page_to_html(data, text);
    g_autofree char *path = g_build_filename(folder, REPORT_PAGE_FILE, NULL);
    if (file_holds(path, html)) {
        return true;
    }
    const bool may_hold_edits = g_file_test(path, G_FILE_TEST_EXISTS) &&
                                !manifest_vouches_for_file(folder, REPORT_PAGE_FILE);
    if (may_hold_edits ? !replace_keeping_page(folder, path, html, error)
                       : !file_replace_in(folder, REPORT_PAGE_FILE, html, error)) {
        return false;
    }
    manifest_update(folder, REPORT_PAGE_FILE);
    return true;
}

json_t *report_files_read(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, REPORT_DATA_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        bad_input(error,
                  "there is no %s; name a folder that `narasim run` or `narasim sweep` wrote",
                  path);
        return NULL;
    }
    json_error_t problem;
    json_auto_t *data = json_load_file(path, 0, &problem);
    if (!data) {
        bad_input(error, "%s:%d: %s; run the folder's scenario.yaml again", path, problem.line,
                  problem.text);
        return NULL;
    }
    if (!page_data_is_known(data)) {
        bad_input(error,
                  "%s was not written by this version of narasim; run the folder's "
                  "scenario.yaml again",
                  path);
        return NULL;
    }
    return g_steal_pointer(&data);
}
