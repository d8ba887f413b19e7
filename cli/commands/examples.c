#include "cli/common/examples.h"
#include "cli/common/installation.h"
#include "cli/common/output.h"
#include "cli/options/command.h"
#include "inputs/text/error.h"
#include "inputs/text/text.h"

#define NAME_COLUMNS 27

static void print_example(const Example *example)
{
    g_autofree char *about = example_describe(example);
    g_autoptr(GRegex) line = g_regex_new("(.{1,72})(?: |$)", 0, 0, NULL);
    g_autofree char *wrapped = g_regex_replace(line, about, -1, 0, "\\1\n", 0, NULL);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(wrapped), "\n", -1);
    print_line("%-*s %s", NAME_COLUMNS, example->name, *lines ? *lines : "");
    for (guint i = 1; i < g_strv_length(lines); i++) {
        print_line("%*s %s", NAME_COLUMNS, "", lines[i]);
    }
}

static bool examples(G_GNUC_UNUSED const void *given, G_GNUC_UNUSED const char *const *arguments,
                     GError **error)
{
    g_autofree char *folder = installation_find(INSTALLED_EXAMPLES);
    if (!folder) {
        g_set_error_literal(error, NARASIM_ERROR, NARASIM_ERROR_FAILED,
                            "this copy of the program is without its examples; install it whole, "
                            "with `cmake --install` or from the package");
        return false;
    }
    g_autoptr(GPtrArray) list = examples_list();
    for (guint i = 0; i < list->len; i++) {
        print_example(list->pdata[i]);
    }
    g_autofree char *word = text_shell_word(folder);
    print_text(g_strdup("\n"));
    print_line("To run one: narasim run NAME");
    print_line("To edit them: cp -r %s .", word);
    return true;
}

const Command examples_command = {
    .name = "examples",
    .summary = "List the scenarios that come with narasim, and run by name.",
    .example = "&& narasim run valley",
    .run = examples,
};
