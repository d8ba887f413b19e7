#include "analysis/report/page.h"
#include "cli/command.h"
#include "experiments/report_files.h"

#include <stdio.h>

static bool report(const Command *command, char ***words, GError **error)
{
    gboolean markdown = FALSE;
    const GOptionEntry options[] = {
        OPTION_FLAG("markdown", &markdown, "Print the verdict and tables instead"),
        { 0 },
    };
    if (!command_parse(command, options, NULL, 1, words, error)) {
        return false;
    }
    const char *folder = (*words)[0];
    if (!folder) {
        return bad_input(error, "name a folder of results: narasim report DIR");
    }
    json_auto_t *data = report_files_read(folder, error);
    if (!data) {
        return false;
    }
    if (markdown) {
        g_autofree char *text = page_to_markdown(data);
        fputs(text, stdout);
        return true;
    }
    if (!report_files_write_page(folder, data, error)) {
        return false;
    }
    g_autofree char *path = g_build_filename(folder, REPORT_PAGE_FILE, NULL);
    print_line("The report is in %s", path);
    return true;
}

const Command report_command = { "report", "DIR",
                                 "Write a folder's report.html again, or print it as Markdown.",
                                 report };
