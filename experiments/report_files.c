#include "experiments/report_files.h"

#include "analysis/report/page.h"
#include "experiments/files.h"
#include "sim/error.h"

static bool write_page(const char *folder, const json_t *data, const char *text, GError **error)
{
    g_autofree char *html = page_to_html(data, text);
    g_autofree char *path = g_build_filename(folder, REPORT_PAGE_FILE, NULL);
    return g_file_set_contents_full(path, html, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

bool report_files_write(const char *folder, const json_t *data, const char *members, GError **error)
{
    g_autofree char *text = page_data_to_text(data, members);
    return file_write_in(folder, REPORT_DATA_FILE, text, error) &&
           write_page(folder, data, text, error);
}

bool report_files_write_page(const char *folder, const json_t *data, GError **error)
{
    g_autofree char *text = page_data_to_text(data, NULL);
    return write_page(folder, data, text, error);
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
