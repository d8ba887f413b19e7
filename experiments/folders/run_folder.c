#include "experiments/folders/run_folder.h"

#include "inputs/text/error.h"

#define NAME_MAX_CHARACTERS 48 /* Of up to 4 bytes each, in a file name of at most 255. */

char *run_folder_default_path(const char *scenario_name)
{
    g_autofree char *valid = g_utf8_make_valid(scenario_name, -1);
    g_autoptr(GString) name = g_string_new(NULL);
    bool is_after_gap = false;
    for (const char *next = valid; *next && g_utf8_strlen(name->str, -1) < NAME_MAX_CHARACTERS;
         next = g_utf8_next_char(next)) {
        const gunichar character = g_utf8_get_char(next);
        const bool is_kept = g_unichar_isalnum(character) || character == '_';
        if (is_kept) {
            g_string_append(name, is_after_gap && name->len ? "-" : "");
            g_string_append_unichar(name, g_unichar_tolower(character));
        }
        is_after_gap = !is_kept;
    }
    return g_build_filename("runs", name->len ? name->str : "run", NULL);
}

Summary *run_folder_read_summary(const char *path, GError **error)
{
    g_autofree char *summary_path = g_build_filename(path, SUMMARY_FILE, NULL);
    g_autofree char *scenario_path = g_build_filename(path, SCENARIO_FILE, NULL);
    g_autoptr(Summary) summary = json_load_file(summary_path, 0, NULL);
    if (!json_is_integer(json_object_get(summary, "format")) ||
        !json_is_string(json_object_get(summary, "trace.digest")) ||
        !g_file_test(scenario_path, G_FILE_TEST_IS_REGULAR)) {
        bad_input(error,
                  "%s is not a run folder: it lacks the " SUMMARY_FILE " or the " SCENARIO_FILE
                  " that `narasim run` writes",
                  path);
        return NULL;
    }
    return g_steal_pointer(&summary);
}

static bool is_marked(const char *path)
{
    g_autoptr(Summary) summary = run_folder_read_summary(path, NULL);
    return summary != NULL;
}

const FolderKind run_folder_kind = { "run", RUN_ENTRIES, NULL, is_marked };
