#include "experiments/run_folder.h"

#include "experiments/files.h"
#include "experiments/report_files.h"
#include "sim/error.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define NAME_MAX_CHARACTERS 48 /* Of up to 4 bytes each, in a file name of at most 255. */

#define TABLE_FILES                                                                                \
    "nodes.csv", "battles.csv", "timeline.csv", "frames.csv", "shrines.csv", "leaderboard.csv"
static const char *const twin_entries[] = { TABLE_FILES, NULL };
/* The summary marks a whole folder, so it is the last to come and the first to go. */
static const char *const entries[] = {
    TABLE_FILES, "seeds.csv",  RECORDING_FILE, REPORT_DATA_FILE, REPORT_PAGE_FILE,
    TWIN_FOLDER, TERRAIN_FILE, SCENARIO_FILE,  SUMMARY_FILE,     NULL
};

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

/* Counts the folder's entries, and fails on one that is not in `known`. */
static bool check_entries(const char *path, const char *const *known, size_t *count, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (known == entries && g_str_has_prefix(name, DRAFT_PREFIX)) {
            continue;
        }
        g_autofree char *entry = g_build_filename(path, name, NULL);
        const mode_t type = g_str_equal(name, TWIN_FOLDER) ? S_IFDIR : S_IFREG;
        struct stat status;
        if (!g_strv_contains(known, name) || lstat(entry, &status) != 0 ||
            (status.st_mode & S_IFMT) != type) {
            return bad_input(
                error,
                "%s is no part of a run's results, so its folder is left as it is; move "
                "it away, or name a new or empty folder with --out",
                entry);
        }
        ++*count;
    }
    return folder != NULL;
}

bool run_folder_check_replaceable(const char *path, GError **error)
{
    g_autofree char *twin = g_build_filename(path, TWIN_FOLDER, NULL);
    size_t count = 0;
    if (!check_entries(path, entries, &count, error) ||
        (g_file_test(twin, G_FILE_TEST_EXISTS) &&
         !check_entries(twin, twin_entries, &count, error))) {
        return false;
    }
    g_autoptr(Summary) summary = run_folder_read_summary(path, NULL);
    if (count && !summary) {
        return bad_input(
            error,
            "%s is not empty and is not a run folder, so it is left as it is; name a new "
            "or empty folder with --out",
            path);
    }
    return true;
}

static void remove_entries(const char *path, const char *const *names)
{
    for (guint i = g_strv_length((char **)names); i > 0; i--) {
        g_autofree char *entry = g_build_filename(path, names[i - 1], NULL);
        remove(entry);
    }
}

void run_folder_clear(const char *path)
{
    g_autofree char *twin = g_build_filename(path, TWIN_FOLDER, NULL);
    if (!g_file_test(twin, G_FILE_TEST_IS_SYMLINK)) {
        remove_entries(twin, twin_entries);
    }
    remove_entries(path, entries);
}

bool run_folder_move(const char *from, const char *to, GError **error)
{
    for (const char *const *name = entries; *name; name++) {
        g_autofree char *source = g_build_filename(from, *name, NULL);
        g_autofree char *target = g_build_filename(to, *name, NULL);
        if (rename(source, target) != 0 && errno != ENOENT) {
            return file_fail("write", target, error);
        }
    }
    return true;
}
