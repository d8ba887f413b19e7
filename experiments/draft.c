#include "experiments/draft.h"

#include "experiments/files.h"
#include "experiments/interrupt.h"
#include "experiments/run_folder.h"
#include "sim/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct Draft {
    InterruptHold hold;
    char *target; /* With links resolved, if it exists. */
    char *path;
    int lock_fd;             /* Tells a draft in use from one that a killed run left. */
    GPtrArray *made_parents; /* Outermost first. */
    bool is_inside;          /* The target itself must stay, so the draft is inside it. */
};

static void remove_draft(const char *path)
{
    run_folder_clear(path);
    rmdir(path);
}

static int open_locked(const char *path)
{
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

/* An empty draft may be one that another run has made and is about to lock. */
static void remove_abandoned_drafts(const char *home)
{
    g_autoptr(GDir) folder = g_dir_open(home, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(home, name, NULL);
        g_autoptr(GDir) draft =
            g_str_has_prefix(name, DRAFT_PREFIX) ? g_dir_open(path, 0, NULL) : NULL;
        const int fd = draft && g_dir_read_name(draft) ? open_locked(path) : -1;
        if (fd >= 0) {
            remove_draft(path);
            close(fd);
        }
    }
}

static bool make_parents(Draft *draft, const char *parent, GError **error)
{
    char *missing = g_strdup(parent);
    while (!g_file_test(missing, G_FILE_TEST_EXISTS) && !g_str_equal(missing, ".")) {
        g_ptr_array_insert(draft->made_parents, 0, missing);
        missing = g_path_get_dirname(missing);
    }
    g_free(missing);
    return folder_make(parent, error);
}

/* Swapping the working folder would leave the user's shell in a deleted one, and a mount point or
 * a folder in a read-only parent cannot be swapped. */
static bool must_stay(const char *target, const char *parent)
{
    g_autofree char *working = realpath(".", NULL);
    struct statx status = { 0 };
    statx(AT_FDCWD, target, 0, 0, &status);
    return g_strcmp0(working, target) == 0 || (status.stx_attributes & STATX_ATTR_MOUNT_ROOT) ||
           access(parent, W_OK) != 0;
}

static bool check_target(const char *target, GError **error)
{
    struct stat status;
    if (lstat(target, &status) != 0) {
        return errno == ENOENT || file_fail("write to", target, error);
    }
    if (!g_file_test(target, G_FILE_TEST_IS_DIR)) {
        return bad_input(
            error, "%s exists and is not a folder; name a new or empty folder with --out", target);
    }
    return run_folder_check_replaceable(target, error) &&
           (access(target, W_OK) == 0 || file_fail("write to", target, error));
}

/* Without trailing slashes and dots, which would hide which folder is the parent. */
static char *tidy(const char *path)
{
    GString *tidied = g_string_new(path);
    while (tidied->len > 1 &&
           (g_str_has_suffix(tidied->str, "/") || g_str_has_suffix(tidied->str, "/."))) {
        g_string_truncate(tidied, tidied->len - 1);
    }
    return g_string_free(tidied, FALSE);
}

Draft *draft_begin(const char *target, GError **error)
{
    g_autofree char *given = tidy(target);
    g_autofree char *given_parent = g_path_get_dirname(given);
    g_autoptr(Draft) draft = g_new(Draft, 1);
    *draft = (Draft){ .hold = interrupt_hold(),
                      .lock_fd = -1,
                      .made_parents = g_ptr_array_new_with_free_func(g_free) };
    if (!make_parents(draft, given_parent, error) || !check_target(given, error)) {
        return NULL;
    }
    g_autofree char *resolved = realpath(given, NULL);
    draft->target = g_strdup(resolved ? resolved : given);
    g_autofree char *parent = g_path_get_dirname(draft->target);
    draft->is_inside = resolved && must_stay(resolved, parent);
    const char *home = draft->is_inside ? draft->target : parent;
    remove_abandoned_drafts(home);
    g_autofree char *path = g_build_filename(home, DRAFT_PREFIX "XXXXXX", NULL);
    if (!g_mkdtemp_full(path, 0777)) {
        file_fail("write to", given, error);
        return NULL;
    }
    draft->lock_fd = open_locked(path);
    draft->path = g_steal_pointer(&path);
    return g_steal_pointer(&draft);
}

const char *draft_path(const Draft *draft)
{
    return draft->path;
}

bool draft_publish(Draft *draft, GError **error)
{
    /* Again, since the user may have put something there during the run. */
    if (!check_target(draft->target, error)) {
        return false;
    }
    struct stat status;
    if (stat(draft->target, &status) != 0) {
        return rename(draft->path, draft->target) == 0 || file_fail("write", draft->target, error);
    }
    if (!draft->is_inside && chmod(draft->path, status.st_mode & 07777) == 0 &&
        renameat2(AT_FDCWD, draft->path, AT_FDCWD, draft->target, RENAME_EXCHANGE) == 0) {
        return true;
    }
    /* The folder must stay, or its file system cannot swap, as NFS cannot. */
    run_folder_clear(draft->target);
    return run_folder_move(draft->path, draft->target, error);
}

void draft_free(Draft *draft)
{
    if (draft->path) {
        remove_draft(draft->path);
    }
    if (draft->lock_fd >= 0) {
        close(draft->lock_fd);
    }
    /* After publishing they are not empty, and stay. */
    for (guint i = draft->made_parents->len; i > 0; i--) {
        rmdir(draft->made_parents->pdata[i - 1]);
    }
    const InterruptHold hold = draft->hold;
    g_ptr_array_unref(draft->made_parents);
    g_free(draft->path);
    g_free(draft->target);
    g_free(draft);
    interrupt_release(&hold);
}
