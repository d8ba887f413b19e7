#include "cli/common/examples.h"

#include "cli/common/installation.h"
#include "cli/common/output.h"
#include "inputs/text/error.h"

#define SUFFIX ".yaml"
#define UNSHIPPED_FOLDER "conformance" /* Tests of the model, which only a checkout has. */

static void example_free(void *memory)
{
    Example *example = memory;
    g_free(example->name);
    g_free(example->path);
    g_free(example);
}

static int compare_names(const void *first, const void *second)
{
    const char *a = (*(const Example *const *)first)->name;
    const char *b = (*(const Example *const *)second)->name;
    const int depth = (strchr(a, '/') != NULL) - (strchr(b, '/') != NULL);
    return depth ? depth : strcmp(a, b);
}

static void add_folder(GPtrArray *examples, const char *path, size_t root_length)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        if (g_str_has_suffix(name, SUFFIX)) {
            const char *relative = entry + root_length + 1;
            Example *example = g_new(Example, 1);
            example->name = g_strndup(relative, strlen(relative) - strlen(SUFFIX));
            example->path = g_steal_pointer(&entry);
            g_ptr_array_add(examples, example);
        } else if (!g_str_equal(name, UNSHIPPED_FOLDER)) {
            add_folder(examples, entry, root_length);
        }
    }
}

GPtrArray *examples_list(void)
{
    GPtrArray *examples = g_ptr_array_new_with_free_func(example_free);
    g_autofree char *folder = installation_find(INSTALLED_EXAMPLES);
    if (folder) {
        add_folder(examples, folder, strlen(folder));
    }
    g_ptr_array_sort(examples, compare_names);
    return examples;
}

char *example_describe(const Example *example)
{
    g_autofree char *text = NULL;
    g_autoptr(GRegex) opening = g_regex_new("^# ((.|\n#)*?[.?](?=\\s)|.*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_file_get_contents(example->path, &text, NULL, NULL) ||
        !g_regex_match(opening, text, 0, &match)) {
        return g_strdup("");
    }
    g_autofree char *lines = g_match_info_fetch(match, 1);
    GString *sentence = g_string_new(lines);
    g_string_replace(sentence, "\n#", "", 0);
    return g_string_free(sentence, FALSE);
}

/* An example never runs in place of a file that the user may have meant. */
static char *take_example(const Example *example, GError **error)
{
    g_autofree char *own = g_strconcat(example->name, SUFFIX, NULL);
    if (g_file_test(own, G_FILE_TEST_EXISTS)) {
        bad_input(error, "%s may mean your %s or the example %s; give either path", example->name,
                  own, example->path);
        return NULL;
    }
    return g_strdup(example->path);
}

char *examples_resolve(const char *argument, GError **error)
{
    const bool exists = g_file_test(argument, G_FILE_TEST_EXISTS);
    if (exists && !g_file_test(argument, G_FILE_TEST_IS_DIR)) {
        return g_strdup(argument);
    }
    g_autoptr(GPtrArray) examples = examples_list();
    g_autofree char *ending = g_strconcat("/", argument, NULL);
    for (guint i = 0; i < examples->len; i++) {
        const Example *example = examples->pdata[i];
        if (g_str_equal(argument, example->name)) {
            return take_example(example, error);
        }
        if (g_str_has_suffix(example->path, ending)) {
            bad_input(error, "there is no %s here; for the example, give just its name, %s",
                      argument, example->name);
            return NULL;
        }
    }
    if (!exists && !strchr(argument, '.')) {
        bad_input(error, "%s is neither a file nor an example; `narasim examples` lists those",
                  argument);
        return NULL;
    }
    return g_strdup(argument);
}
