#include "experiments/folders/staging.h"

#include "experiments/folders/files.h"
#include "experiments/folders/manifest.h"
#include "experiments/processes/interrupt.h"
#include "experiments/processes/progress.h"
#include "inputs/text/error.h"
#include "sim/firmware/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define TURN_PATIENCE_MS 10000
#define STEM_MAX_BYTES 230 /* Leaves room for an aside's suffix in a name of 255. */

struct Staging {
    const FolderKind *kind;
    InterruptHold hold;
    char *target; /* With links resolved, if it exists. */
    char *home;   /* The folder that holds the staging folder. */
    char *path;
    int lock_fd;             /* Tells a staging folder in use from one that a killed run left. */
    GPtrArray *made_parents; /* Outermost first. */
    bool is_inside;          /* The target itself must stay, so the staging folder is inside it. */
};

static int open_locked(const char *path)
{
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

static void remove_abandoned_stagings(const char *home)
{
    g_autoptr(GDir) folder = g_dir_open(home, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(home, name, NULL);
        const int fd = g_str_has_prefix(name, STAGING_PREFIX) ? open_locked(path) : -1;
        if (fd >= 0) {
            scratch_remove(path);
            close(fd);
        }
    }
}

static bool make_parents(Staging *staging, const char *parent, GError **error)
{
    char *missing = g_strdup(parent);
    while (!g_file_test(missing, G_FILE_TEST_EXISTS) && !g_str_equal(missing, ".")) {
        g_ptr_array_insert(staging->made_parents, 0, missing);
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

/* Two commands that write in one folder take turns to look and to swap. The lock may be that of
 * another program, or the file system may have none, so this goes on without it in the end. */
static int take_turn(const char *home)
{
    const int fd = open(home, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int ms = 0;
         ms < TURN_PATIENCE_MS && flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; ms++) {
        g_usleep(1000);
    }
    return fd;
}

static void end_turn(int fd)
{
    if (fd >= 0) {
        close(fd);
    }
}

static bool check_target(const char *target, const FolderKind *kind, GError **error)
{
    return result_folder_check(target, kind, error) &&
           (access(target, W_OK) == 0 || errno == ENOENT || file_fail("write to", target, error));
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

static bool make_staging(Staging *staging, const char *given, GError **error)
{
    remove_abandoned_stagings(staging->home);
    g_autofree char *path = g_build_filename(staging->home, STAGING_PREFIX "XXXXXX", NULL);
    if (!g_mkdtemp_full(path, 0777)) {
        return file_fail("write to", given, error);
    }
    staging->lock_fd = open_locked(path);
    staging->path = g_steal_pointer(&path);
    return true;
}

Staging *staging_begin(const char *target, const FolderKind *kind, GError **error)
{
    g_autofree char *given = tidy(target);
    g_autofree char *given_parent = g_path_get_dirname(given);
    g_autoptr(Staging) staging = g_new(Staging, 1);
    *staging = (Staging){ .kind = kind,
                          .hold = interrupt_hold(),
                          .lock_fd = -1,
                          .made_parents = g_ptr_array_new_with_free_func(g_free) };
    if (!make_parents(staging, given_parent, error)) {
        return NULL;
    }
    g_autofree char *resolved = realpath(given, NULL);
    staging->target = g_strdup(resolved ? resolved : given);
    g_autofree char *parent = g_path_get_dirname(staging->target);
    staging->is_inside = resolved && must_stay(resolved, parent);
    staging->home = g_strdup(staging->is_inside ? staging->target : parent);
    const int turn = take_turn(staging->home);
    const bool is_ready = check_target(given, kind, error) && make_staging(staging, given, error);
    end_turn(turn);
    return is_ready ? g_steal_pointer(&staging) : NULL;
}

const char *staging_path(const Staging *staging)
{
    return staging->path;
}

static bool move_entries(const char *from, const char *to, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(from, 0, error);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *source = g_build_filename(from, name, NULL);
        g_autofree char *target = g_build_filename(to, name, NULL);
        if (!result_folder_is_lodger(name) && rename(source, target) != 0) {
            return file_fail("move", source, error);
        }
    }
    return folder != NULL;
}

/* For a folder that must stay, or whose file system cannot swap, as NFS cannot. */
static bool swap_by_entries(const Staging *staging, const char *aside, GError **error)
{
    const bool is_emptied = move_entries(staging->target, aside, error);
    if (is_emptied && move_entries(staging->path, staging->target, error)) {
        return true;
    }
    if (!is_emptied || move_entries(staging->target, staging->path, NULL)) {
        move_entries(aside, staging->target, NULL);
    }
    rmdir(aside);
    return false;
}

/* The staging folder first takes the aside's name. So the earlier results never have its name,
 * under which they would be cleared away if we were killed now. */
static bool swap(const Staging *staging, const char *aside, GError **error)
{
    struct stat status;
    if (!staging->is_inside && stat(staging->target, &status) == 0 &&
        chmod(staging->path, status.st_mode & 07777) == 0 && rename(staging->path, aside) == 0) {
        if (renameat2(AT_FDCWD, aside, AT_FDCWD, staging->target, RENAME_EXCHANGE) == 0) {
            return true;
        }
        if (rename(aside, staging->path) != 0 || mkdir(aside, 0777) != 0) {
            return file_fail("write", staging->target, error);
        }
    }
    return swap_by_entries(staging, aside, error);
}

/* Sets `aside` to where the earlier results are now, if there was a folder. */
static bool put_in_place(const Staging *staging, char **aside, GError **error)
{
    if (interrupt_is_waiting(&staging->hold)) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED, "interrupted");
        return false;
    }
    /* Again, since the user may have put something there in the meantime. */
    if (!check_target(staging->target, staging->kind, error)) {
        return false;
    }
    if (!g_file_test(staging->target, G_FILE_TEST_EXISTS)) {
        return rename(staging->path, staging->target) == 0 ||
               file_fail("write", staging->target, error);
    }
    g_autofree char *name = g_path_get_basename(staging->target);
    g_autofree char *stem = staging->is_inside || strlen(name) > STEM_MAX_BYTES
                                ? g_build_filename(staging->home, INNER_ASIDE, NULL)
                                : g_strconcat(staging->target, ASIDE_SUFFIX, NULL);
    *aside = path_reserve(stem, NULL, error);
    return *aside && swap(staging, *aside, error);
}

static void note_aside(const char *aside)
{
    g_autofree char *working = realpath(".", NULL);
    g_autofree char *prefix = g_strconcat(working ? working : "", "/", NULL);
    progress_note("the earlier results may hold edits, so they were moved to %s",
                  working && g_str_has_prefix(aside, prefix) ? aside + strlen(prefix) : aside);
}

bool staging_publish(Staging *staging, GError **error)
{
    if (!manifest_write(staging->path, staging->kind, error)) {
        return false;
    }
    g_autofree char *aside = NULL;
    const int turn = take_turn(staging->home);
    const bool is_in_place = put_in_place(staging, &aside, error);
    end_turn(turn);
    /* They are judged after the swap, so that no edit can slip in between. Under the staging
     * folder's name they are cleared away with it. */
    if (is_in_place && aside &&
        !(manifest_vouches_for_folder(aside, staging->kind) && rename(aside, staging->path) == 0)) {
        note_aside(aside);
    }
    return is_in_place;
}

void staging_free(Staging *staging)
{
    if (staging->path) {
        scratch_remove(staging->path);
    }
    if (staging->lock_fd >= 0) {
        close(staging->lock_fd);
    }
    /* After publishing they are not empty, and stay. */
    for (guint i = staging->made_parents->len; i > 0; i--) {
        rmdir(staging->made_parents->pdata[i - 1]);
    }
    const InterruptHold hold = staging->hold;
    g_ptr_array_unref(staging->made_parents);
    g_free(staging->path);
    g_free(staging->home);
    g_free(staging->target);
    g_free(staging);
    interrupt_release(&hold);
}
