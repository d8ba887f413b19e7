#include "cli/commands/list.h"
#include "cli/options/trial_options.h"
#include "packaging/generate/generate.h"

/* `format` has one %s, for text that is not roff. */
static void append(GString *page, const char *format, const char *text)
{
    g_autoptr(GString) roff = g_string_new(text);
    g_string_replace(roff, "\\", "\\e", 0);
    g_string_replace(roff, "-", "\\-", 0);
    g_string_replace(roff, "'", "\\(aq", 0);
    g_string_replace(roff, "`", "\"", 0);
    g_string_append_printf(page, format, roff->str);
}

static void append_option(GString *page, const Option *option)
{
    g_autofree char *help = option_describe(option);
    append(page, ".TP\n\\fB\\-\\-%s\\fR", option->name);
    append(page, option->placeholder ? " \\fI%s\\fR\n" : "%s\n", option->placeholder);
    append(page, "\\&%s.\n", help);
    if (option->choices_of) {
        g_autoptr(GPtrArray) choices = option_choices(option);
        for (guint i = 0; i < choices->len; i++) {
            append(page, i ? ",\n%s" : "One of\n%s", choices->pdata[i]);
        }
        g_string_append(page, ".\n");
    }
}

static void append_command(GString *page, const Command *command)
{
    append(page, ".SS narasim %s", command->name);
    append(page, command->arguments ? " \\fI%s\\fR\n" : "%s\n", command->arguments);
    append(page, "%s\n", command->summary);
    append(page, ".IP\n.EX\nnarasim %s ", command->name);
    append(page, "%s\n.EE\n", command->example);
    for (const Option *option = command->options; option && option->name; option++) {
        if (option->help) {
            append_option(page, option);
        }
    }
    if (command->shared_options) {
        g_string_append(page, ".PP\nIt also takes the\n.BR \"SHARED OPTIONS\" .\n");
    }
}

char *man_page(const char *template)
{
    g_autoptr(GString) reference = g_string_new(".SH COMMANDS\n");
    for (const Command *const *command = commands; *command; command++) {
        append_command(reference, *command);
    }
    g_string_append(reference, ".SH SHARED OPTIONS\n");
    for (const Option *option = trial_options; option->name; option++) {
        append_option(reference, option);
    }
    GString *page = g_string_new(template);
    g_string_replace(page, "@COMMANDS@\n", reference->str, 1);
    g_string_replace(page, "@VERSION@", NARASIM_VERSION, 0);
    return g_string_free(page, FALSE);
}
