#include "cli/options/command.h"

#include "inputs/reference/outline.h"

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
