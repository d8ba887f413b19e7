/* The tables of options in docs/commands.md are made from those behind --help. */
#include "cli/commands/list.h"
#include "cli/options/trial_options.h"
#include "tests/cli/shell.h"

#define PAGE NARASIM_SOURCE_DIR "/docs/commands.md"

static void append_row(GString *table, const Option *option)
{
    g_autofree char *help = option_describe(option);
    g_string_append_printf(table, "| `--%s%s%s` | %s.", option->name,
                           option->placeholder ? " " : "",
                           option->placeholder ? option->placeholder : "", help);
    if (option->min > 0 && option->max < INT_MAX) {
        g_string_append_printf(table, " Up to %d.", option->max);
    }
    g_string_append(table, " |\n");
}

/* Replaces what stands between the comment of this name and the next empty line. */
static void fill_in(GString *page, const char *name, const Option *options)
{
    g_autofree char *mark = g_strdup_printf("<!-- options: %s -->\n", name);
    const char *start = strstr(page->str, mark);
    cr_assert_not_null(start, "docs/commands.md needs a section with the line %s", mark);
    start += strlen(mark);
    const char *gap = strstr(start - 1, "\n\n");
    const gssize place = start - page->str;
    g_string_erase(page, place, gap ? gap + 1 - start : -1);

    g_autoptr(GString) table = g_string_new("| Option | Does |\n|---|---|\n");
    for (const Option *option = options; option->name; option++) {
        if (option->help) {
            append_row(table, option);
        }
    }
    g_string_insert(page, place, table->str);
}

Test(command_docs, the_tables_of_options_are_current)
{
    g_autofree char *saved = NULL;
    cr_assert(g_file_get_contents(PAGE, &saved, NULL, NULL));
    g_autoptr(GString) page = g_string_new(saved);
    fill_in(page, "shared", trial_options);
    for (const Command *const *command = commands; *command; command++) {
        if ((*command)->options) {
            fill_in(page, (*command)->name, (*command)->options);
        }
    }
    if (g_getenv("NARASIM_UPDATE_DOCS")) {
        cr_assert(g_file_set_contents(PAGE, page->str, -1, NULL));
    } else {
        cr_assert(g_str_equal(saved, page->str),
                  "docs/commands.md is out of date; run this test with NARASIM_UPDATE_DOCS=1");
    }
}

/* Options are read in order, so an unknown one fails before --help is reached. */
Test(command_docs, each_example_uses_options_that_exist)
{
    for (const Command *const *command = commands; *command; command++) {
        g_autoptr(GString) script = g_string_new(NULL);
        g_string_printf(script, "narasim %s %s --help", (*command)->name, (*command)->example);
        g_string_replace(script, "&&", ";", 0);
        shell(0, "", script->str);
    }
    shell(2, "Unknown option", "narasim run --absent --help");
}
