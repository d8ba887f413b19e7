#include "sim/firmware/scratch.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define PREFIX "narasim-firmware-"
#define OPEN_FOLDERS_MAX 8

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk)
{
    remove(path);
    return 0;
}

void scratch_remove(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static int open_folder(const char *path)
{
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/* A run locks its folder before it puts anything there, so an empty one is left alone. */
void scratch_remove_abandoned(void)
{
    g_autoptr(GDir) temporary = g_dir_open(g_get_tmp_dir(), 0, NULL);
    for (const char *name; temporary && (name = g_dir_read_name(temporary));) {
        g_autofree char *path = g_build_filename(g_get_tmp_dir(), name, NULL);
        const int folder = g_str_has_prefix(name, PREFIX) ? open_folder(path) : -1;
        if (folder < 0) {
            continue;
        }
        struct stat status;
        g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
        if (fstat(folder, &status) == 0 && status.st_uid == geteuid() && entries &&
            g_dir_read_name(entries) && flock(folder, LOCK_EX | LOCK_NB) == 0) {
            scratch_remove(path);
        }
        close(folder);
    }
}

Scratch *scratch_new(GError **error)
{
    scratch_remove_abandoned();
    char *path = g_dir_make_tmp(PREFIX "XXXXXX", error);
    if (!path) {
        return NULL;
    }
    Scratch *scratch = g_new(Scratch, 1);
    *scratch = (Scratch){ path, open_folder(path) };
    flock(scratch->lock, LOCK_EX);
    return scratch;
}

void scratch_free(Scratch *scratch)
{
    scratch_remove(scratch->path);
    close(scratch->lock);
    g_free(scratch->path);
    g_free(scratch);
}
