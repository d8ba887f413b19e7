#include "experiments/folders/result_folder.h"

#include "experiments/folders/manifest.h"
#include "inputs/text/error.h"

#include <errno.h>

typedef struct {
    const char *path;
    const FolderKind *kind;
    GRegex *entries;
    bool has_results;
    GError **error;
} Guard;

/* NFS shows a deleted file under such a name for as long as it is open. */
static bool is_deleted_on_nfs(const char *name)
{
    return g_pattern_match_simple(".nfs????????????????????????", name);
}

static bool walk(const char *root, const char *prefix, FolderVisit *visit, void *context,
                 GError **error)
{
    g_autofree char *folder_path = g_build_filename(root, prefix, NULL);
    g_autoptr(GDir) folder = g_dir_open(folder_path, 0, error);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(folder_path, name, NULL);
        if (g_str_has_prefix(name, STAGING_PREFIX) || is_deleted_on_nfs(name)) {
            continue;
        }
        struct stat status;
        if (lstat(path, &status) != 0) {
            if (errno == ENOENT) {
                continue;
            }
            return file_fail("read", path, error);
        }
        const bool is_folder = S_ISDIR(status.st_mode);
        g_autofree char *entry = g_strconcat(prefix, name, is_folder ? "/" : "", NULL);
        if (!visit(context, entry, &status) || (is_folder && !result_folder_is_lodger(name) &&
                                                !walk(root, entry, visit, context, error))) {
            return false;
        }
    }
    return folder != NULL;
}

bool result_folder_walk(const char *path, FolderVisit *visit, void *context, GError **error)
{
    return walk(path, "", visit, context, error);
}

bool result_folder_is_cache(const FolderKind *kind, const char *entry)
{
    return kind->cache && g_str_has_prefix(entry, kind->cache);
}

bool result_folder_is_lodger(const char *name)
{
    return g_str_has_prefix(name, STAGING_PREFIX) || g_str_has_prefix(name, INNER_ASIDE "-");
}

static bool check_entry(void *context, const char *entry, const struct stat *status)
{
    Guard *guard = context;
    g_autofree char *name = g_path_get_basename(entry);
    if (result_folder_is_lodger(name) || g_str_equal(name, MANIFEST_FILE)) {
        return true;
    }
    guard->has_results |= !result_folder_is_cache(guard->kind, entry);
    if ((S_ISREG(status->st_mode) || S_ISDIR(status->st_mode)) &&
        g_regex_match(guard->entries, entry, 0, NULL)) {
        return true;
    }
    g_autofree char *path = g_build_filename(guard->path, entry, NULL);
    return bad_input(guard->error,
                     "%s is no part of a %s's results, so its folder is left as it is; move it "
                     "away, or name a new or empty folder with --out",
                     path, guard->kind->noun);
}

bool result_folder_check(const char *path, const FolderKind *kind, GError **error)
{
    struct stat status;
    if (lstat(path, &status) != 0) {
        return errno == ENOENT || file_fail("write to", path, error);
    }
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return bad_input(error,
                         "%s exists and is not a folder, so it is left as it is; name a new or "
                         "empty folder with --out",
                         path);
    }
    g_autofree char *pattern = g_strdup_printf("^(%s)\\z", kind->entries);
    g_autoptr(GRegex) entries = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    Guard guard = { path, kind, entries, false, error };
    if (!result_folder_walk(path, check_entry, &guard, error)) {
        return false;
    }
    return !guard.has_results || !kind->is_marked || manifest_exists(path) ||
           kind->is_marked(path) ||
           bad_input(error,
                     "%s is not empty and is not a %s folder, so it is left as it is; name a new "
                     "or empty folder with --out",
                     path, kind->noun);
}
