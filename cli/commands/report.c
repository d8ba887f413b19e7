#include "analysis/report/page.h"
#include "cli/common/output.h"
#include "cli/options/command.h"
#include "experiments/folders/report_files.h"
#include "inputs/text/error.h"

typedef struct {
    bool markdown;
} Options;

static const Option table[] = {
    { "markdown", NULL, "Print the verdict and tables instead, and change nothing",
      INTO(Options, markdown) },
    { 0 },
};

static bool report(const void *given, const char *const *arguments, GError **error)
{
    const Options *options = given;
    const char *folder = arguments[0];
    if (!folder) {
        return bad_input(error, "name a folder of results: narasim report DIR");
    }
    json_auto_t *data = report_files_read(folder, error);
    if (!data) {
        return false;
    }
    if (options->markdown) {
        print_text(page_to_markdown(data));
        return true;
    }
    if (!report_files_write_page(folder, data, error)) {
        return false;
    }
    g_autofree char *path = g_build_filename(folder, REPORT_PAGE_FILE, NULL);
    print_line("The report is in %s", path);
    return true;
}

const Command report_command = {
    .name = "report",
    .summary = "Write a folder's report.html again, or print it as Markdown.",
    .example = "runs/town --markdown > comment.md",
    .arguments = "DIR",
    .arguments_name = NAMES_FOLDER,
    .most_arguments = 1,
    .options = table,
    .options_bytes = sizeof(Options),
    .run = report,
};
