#include "cli/command.h"

#include "cli/output.h"
#include "inputs/reference/outline.h"
#include "inputs/text/error.h"
#include "inputs/text/text.h"

/* Each is in a file of its name under commands/. */
/* clang-format off */
#define EACH_COMMAND(DO)                                                                           \
    DO(run) DO(report) DO(init) DO(examples) DO(check) DO(compare) DO(hunt) DO(sweep) DO(diff)     \
    DO(trace) DO(screen) DO(airtime) DO(battle) DO(puzzle)
/* clang-format on */

#define DECLARE(name) extern const Command name##_command;
#define LIST(name) &name##_command,

EACH_COMMAND(DECLARE)

const Command *const commands[] = { EACH_COMMAND(LIST) NULL };

const Command *command_find(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Command *const *command = commands; *command; command++) {
        if (g_str_equal(name, (*command)->name)) {
            return *command;
        }
        g_ptr_array_add(names, (void *)(*command)->name);
    }
    g_autofree char *remedy = text_remedy(name, names);
    bad_input(error, "there is no command %s; %s", name, remedy);
    return NULL;
}

const Option *command_option(const Command *command, size_t index)
{
    const Option *const tables[] = { command->options, command->shared_options };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const Option *option = tables[i]; option && option->name; option++) {
            if (index-- == 0) {
                return option;
            }
        }
    }
    return NULL;
}

char *option_describe(const Option *option)
{
    GString *text = g_string_new(option->help);
    if (option->default_text) {
        g_string_append_printf(text, " (default: %s)", option->default_text);
    }
    g_string_append(text, option->type == OPTION_TEXTS ? "; repeatable" : "");
    return g_string_free(text, FALSE);
}

GPtrArray *option_choices(const Option *option)
{
    g_autoptr(Outline) outline = outline_new();
    g_auto(GStrv) steps = g_strsplit(option->choices_of, ".", 2);
    const OutlineSection *section = outline_find(outline->sections->pdata[0], steps[0])->section;
    return g_ptr_array_ref(outline_find(section, steps[1])->words);
}
