/* Fills a command's struct of options from its table. */
#include "cli/common/output.h"
#include "cli/options/command.h"
#include "cli/options/trial_options.h"
#include "inputs/reference/outline.h"
#include "inputs/text/error.h"
#include "inputs/text/text.h"

/* What GOption fills in. The command's struct borrows the texts. */
typedef struct {
    gboolean flag;
    char **texts;
} Given;

static void given_clear(void *memory)
{
    Given *given = memory;
    g_strfreev(given->texts);
}

/* As file names, values are taken byte for byte, whatever the locale. */
static void add_entry(GOptionContext *context, const Option *option, const char *help, Given *given)
{
    GOptionEntry entries[2] = { { .long_name = option->name,
                                  .flags = option->help ? 0 : G_OPTION_FLAG_HIDDEN,
                                  .arg = G_OPTION_ARG_FILENAME_ARRAY,
                                  .arg_data = &given->texts,
                                  .description = help,
                                  .arg_description = option->placeholder } };
    if (option->type == OPTION_FLAG) {
        entries->arg = G_OPTION_ARG_NONE;
        entries->arg_data = &given->flag;
    }
    g_option_context_add_main_entries(context, entries, NULL);
}

/* The dotted key of a setting at the top level or in one of its sections, or NULL. */
static char *setting_called(const char *word)
{
    g_autoptr(Outline) outline = outline_new();
    const OutlineSection *top = outline->sections->pdata[0];
    const OutlineKey *found = outline_find(top, word);
    if (found) {
        return g_strdup(found->row->key);
    }
    for (guint i = 0; i < top->keys->len; i++) {
        const OutlineKey *key = top->keys->pdata[i];
        if ((key->row->forms & FORM_SECTION) && (found = outline_find(key->section, word))) {
            return g_strjoin(".", key->row->key, found->row->key, NULL);
        }
    }
    return NULL;
}

/* The error does not say which option is unknown, but a lenient parse leaves it behind. */
static char *unknown_option(GOptionContext *context, char **words)
{
    g_auto(GStrv) left = g_strdupv(words);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    g_option_context_set_help_enabled(context, FALSE);
    const bool is_found = g_option_context_parse_strv(context, &left, NULL) && left[1] &&
                          g_str_has_prefix(left[1], "--");
    return is_found ? g_strndup(left[1], strcspn(left[1], "=")) : NULL;
}

static char *suggest_option(const Command *command, const char *word)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Option *option; (option = command_option(command, names->len));) {
        g_ptr_array_add(names, (char *)option->name);
    }
    const char *nearest = text_nearest(word, names);
    if (nearest) {
        return g_strdup_printf("did you mean --%s? ", nearest);
    }
    g_autofree char *key =
        command->shared_options == trial_options ? setting_called(word + strlen("--")) : NULL;
    return key ? g_strdup_printf("did you mean --set %s=VALUE? ", key) : g_strdup("");
}

/* `givens` has a place for each option. */
static bool parse(const Command *command, char **words, GArray *givens, Given *arguments,
                  GError **error)
{
    g_autofree char *program = g_strconcat("narasim ", command->name, NULL);
    g_autofree char *example = g_strdup_printf("Example:\n  %s %s\n", program, command->example);
    g_autoptr(GPtrArray) helps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_set_prgname(program);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);
    for (guint i = 0; i < givens->len; i++) {
        const Option *option = command_option(command, i);
        g_ptr_array_add(helps, option_describe(option));
        add_entry(context, option, helps->pdata[i], &g_array_index(givens, Given, i));
    }
    const Option rest = { G_OPTION_REMAINING, command->arguments, "", .type = OPTION_TEXTS };
    add_entry(context, &rest, NULL, arguments);

    g_auto(GStrv) copy = g_strdupv(words);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, &copy, &problem)) {
        g_autofree char *unknown =
            problem->code == G_OPTION_ERROR_UNKNOWN_OPTION ? unknown_option(context, words) : NULL;
        g_autofree char *guess = unknown ? suggest_option(command, unknown) : g_strdup("");
        return bad_input(error, "%s; %s`%s --help` lists the options", problem->message, guess,
                         program);
    }
    arguments->texts = arguments->texts ? arguments->texts : g_new0(char *, 1);
    return g_strv_length(arguments->texts) <= command->most_arguments ||
           bad_input(error, "%s is one argument too many; see `%s --help`",
                     arguments->texts[command->most_arguments], program);
}

static bool read_choice(const Option *option, const char *text, int *index, GError **error)
{
    g_autoptr(GPtrArray) choices = option_choices(option);
    for (*index = 0; *index < (int)choices->len; ++*index) {
        if (text_same_word(text, choices->pdata[*index])) {
            return true;
        }
    }
    g_autofree char *remedy = text_remedy(text, choices);
    return bad_input(error, "--%s is \"%s\"; %s", option->name, text, remedy);
}

static bool read_number(const Option *option, const char *text, int *number, GError **error)
{
    if (text && option->choices_of) {
        return read_choice(option, text, number, error);
    }
    gint64 read = NOT_GIVEN;
    if (text && !g_ascii_string_to_signed(text, 10, option->min, option->max, &read, NULL)) {
        return bad_input(error, "--%s is \"%s\"; expected a whole number from %d to %d",
                         option->name, text, option->min, option->max);
    }
    *number = read;
    return true;
}

static bool store(const Option *option, const Given *given, void *field, GError **error)
{
    const guint count = given->texts ? g_strv_length(given->texts) : 0;
    const char *text = count ? given->texts[count - 1] : option->default_text;
    /* A later value replaces an earlier, but whoever names two files or nodes means both. */
    if (count > 1 && (option->names == NAMES_FILE || option->names == NAMES_NODE)) {
        return bad_input(error, "--%s is given %u times, but takes one %s", option->name, count,
                         option->names == NAMES_FILE ? "file" : "node");
    }
    switch (option->type) {
    case OPTION_FLAG:
        *(bool *)field = given->flag;
        break;
    case OPTION_NUMBER:
        return read_number(option, text, field, error);
    case OPTION_TEXT:
        *(const char **)field = text;
        break;
    case OPTION_TEXTS:
        *(char ***)field = given->texts;
        break;
    }
    const bool is_path = option->names == NAMES_FILE || option->names == NAMES_FOLDER;
    return !is_path || !text || *text ||
           bad_input(error, "--%s is empty; expected the name of a %s", option->name,
                     option->names == NAMES_FILE ? "file" : "folder");
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Given, given_clear)

bool command_run(const Command *command, char **words, GError **error)
{
    g_auto(Given) arguments = { 0 };
    g_autoptr(GArray) givens = g_array_new(FALSE, TRUE, sizeof(Given));
    g_array_set_clear_func(givens, given_clear);
    while (command_option(command, givens->len)) {
        g_array_set_size(givens, givens->len + 1);
    }
    if (!parse(command, words, givens, &arguments, error)) {
        return false;
    }
    g_autofree char *options = g_malloc0(command->options_bytes);
    for (guint i = 0; i < givens->len; i++) {
        const Option *option = command_option(command, i);
        if (!store(option, &g_array_index(givens, Given, i), options + option->offset, error)) {
            return false;
        }
    }
    return command->run(options, (const char *const *)arguments.texts, error);
}
