#include "cli/command.h"

#include "sim/scenario/text.h"

#include <stdio.h>

bool bad_input(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(NARASIM_ERROR, NARASIM_ERROR_BAD_INPUT, format, arguments));
    va_end(arguments);
    return false;
}

static void add_option_names(GPtrArray *names, const GOptionEntry *options)
{
    for (const GOptionEntry *option = options; option && option->long_name; option++) {
        g_ptr_array_add(names, g_strconcat("--", option->long_name, NULL));
    }
}

/* GOption words it "Unknown option --name=value". */
static char *suggest_option(const GError *problem, const GOptionEntry *options,
                            const GOptionEntry *more)
{
    const char *start = strstr(problem->message, "--");
    if (problem->code != G_OPTION_ERROR_UNKNOWN_OPTION || !start) {
        return g_strdup("");
    }
    g_autofree char *word = g_strndup(start, strcspn(start, "="));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    add_option_names(names, options);
    add_option_names(names, more);
    const char *nearest = text_nearest(word, names);
    return nearest ? g_strdup_printf("did you mean %s? ", nearest) : g_strdup("");
}

bool command_parse(const Command *command, const GOptionEntry *options, const GOptionEntry *more,
                   guint most, char ***words, GError **error)
{
    char **arguments = NULL;
    const GOptionEntry rest[] = {
        { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments, NULL,
          command->arguments },
        { 0 },
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, command->summary);
    g_option_context_add_main_entries(context, options, NULL);
    if (more) {
        g_option_context_add_main_entries(context, more, NULL);
    }
    g_option_context_add_main_entries(context, rest, NULL);

    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, words, &problem)) {
        g_autofree char *guess = suggest_option(problem, options, more);
        return bad_input(error, "%s; %s`narasim %s --help` lists the options", problem->message,
                         guess, command->name);
    }
    g_strfreev(*words);
    *words = arguments ? arguments : g_new0(char *, 1);
    return g_strv_length(*words) <= most ||
           bad_input(error, "%s is one argument too many; see `narasim %s --help`", (*words)[most],
                     command->name);
}

bool option_read_count(const char *option, const char *text, unsigned min, unsigned max,
                       unsigned *value, GError **error)
{
    guint64 number = *value;
    if (text && !g_ascii_string_to_unsigned(text, 10, min, max, &number, NULL)) {
        return bad_input(error, "%s is \"%s\"; expected a whole number from %u to %u", option, text,
                         min, max);
    }
    *value = number;
    return true;
}

const ScenarioNode *option_find_core(const Scenario *scenario, const char *name, GError **error)
{
    g_autoptr(GPtrArray) players = g_ptr_array_new();
    bool exists = false;
    for (uint32_t index = 0; index < scenario->node_count; index++) {
        const ScenarioNode *node = &scenario->nodes[index];
        exists = exists || g_str_equal(node->name, name);
        if (node->game != GAME_NONE) {
            if (g_str_equal(node->name, name)) {
                return node;
            }
            g_ptr_array_add(players, node->name);
        }
    }
    g_autofree char *remedy = players->len ? text_remedy(name, players) : g_strdup("nobody plays");
    bad_input(error, exists ? "%s does not play; %s" : "there is no node %s; %s", name, remedy);
    return NULL;
}

void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(line);
    puts(printable);
}

void print_json(json_t *object)
{
    json_dumpf(object, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(object);
}
