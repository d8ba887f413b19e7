#include "experiments/sweep_folder.h"

#include "experiments/files.h"
#include "experiments/interrupt.h"
#include "experiments/report_files.h"
#include "sim/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define PARTS_FOLDER "parts"
#define RESULT_SUFFIX ".result"
#define FAILURE_SUFFIX ".failure"

/* The report's data marks the others as ours, so it is the first to come. */
static const char *const published[] = { REPORT_DATA_FILE, SWEEP_TABLE_FILE, REPORT_PAGE_FILE,
                                         NULL };

static bool is_log(const char *name)
{
    return g_pattern_match_simple("slurm-*.log", name);
}

/* The question marks are in GLib's names for files that are being written. */
static bool is_part(const char *name)
{
    const char *suffix = name + strspn(name, "0123456789abcdef");
    const bool is_of_task =
        suffix - name + 1 == sizeof((BatchTask){ 0 }.name) &&
        (g_str_equal(suffix, RESULT_SUFFIX) || g_str_equal(suffix, FAILURE_SUFFIX) ||
         g_pattern_match_simple(RESULT_SUFFIX ".??????", suffix));
    return is_of_task || is_log(name) || g_strv_contains(published, name) ||
           g_pattern_match_simple(REPORT_PAGE_FILE ".??????", name);
}

static bool check_entries(const char *path, bool is_parts, bool is_marked, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        struct stat status;
        if (lstat(entry, &status) != 0 || g_str_has_prefix(name, ".nfs")) {
            continue; /* It is going, or has just gone. */
        }
        if (!is_parts && g_str_equal(name, PARTS_FOLDER) && S_ISDIR(status.st_mode)) {
            if (!check_entries(entry, true, is_marked, error)) {
                return false;
            }
        } else if (!S_ISREG(status.st_mode) ||
                   !(is_parts ? is_part(name) : is_marked && g_strv_contains(published, name))) {
            return bad_input(
                error,
                "%s is no part of a sweep's results, so its folder is left as it is; move "
                "it away, or name a new or empty folder with --out",
                entry);
        }
    }
    return folder != NULL;
}

static bool check_replaceable(const char *path, GError **error)
{
    json_auto_t *data = report_files_read(path, NULL);
    const char *page = json_string_value(json_object_get(data, "page"));
    return check_entries(path, false, g_strcmp0(page, "sweep") == 0, error);
}

SweepFolder *sweep_folder_join(const char *path)
{
    SweepFolder *folder = g_new(SweepFolder, 1);
    *folder = (SweepFolder){ g_strdup(path), g_build_filename(path, PARTS_FOLDER, NULL), -1 };
    return folder;
}

SweepFolder *sweep_folder_open(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        bad_input(error, "%s exists and is not a folder; name a new or empty folder with --out",
                  path);
        return NULL;
    }
    if (!folder_make(path, error)) {
        return NULL;
    }
    g_autoptr(SweepFolder) folder = sweep_folder_join(path);
    folder->lock_fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* A cluster's file system may have no locks, which is no reason to stop. */
    if (flock(folder->lock_fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        bad_input(error,
                  "another sweep is using %s; wait for it, or name another folder with --out",
                  path);
        return NULL;
    }
    const bool is_ready = check_replaceable(path, error) && folder_make(folder->parts, error) &&
                          ((access(path, W_OK) == 0 && access(folder->parts, W_OK) == 0) ||
                           file_fail("write to", path, error));
    return is_ready ? g_steal_pointer(&folder) : NULL;
}

void sweep_folder_close(SweepFolder *folder)
{
    if (folder->lock_fd >= 0) {
        close(folder->lock_fd);
    }
    g_free(folder->path);
    g_free(folder->parts);
    g_free(folder);
}

static char *part_path(const SweepFolder *folder, const BatchTask *task, const char *suffix)
{
    return g_strconcat(folder->parts, "/", task->name, suffix, NULL);
}

/* Stored after a result, so that one that a power cut damaged, or a renamed one, is not used. */
static uint64_t checksum(const BatchTask *task, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, XXH3_64bits(task->name, sizeof task->name));
}

bool sweep_folder_save(const SweepFolder *folder, const BatchTask *task, GBytes *result,
                       GError **error)
{
    g_autofree char *path = part_path(folder, task, RESULT_SUFFIX);
    g_autoptr(GByteArray) bytes = g_bytes_unref_to_array(g_bytes_ref(result));
    const uint64_t sum = checksum(task, bytes->data, bytes->len);
    g_byte_array_append(bytes, (const guint8 *)&sum, sizeof sum);
    return g_file_set_contents(path, (const char *)bytes->data, bytes->len, error);
}

GBytes *sweep_folder_load(const SweepFolder *folder, const BatchTask *task)
{
    g_autofree char *path = part_path(folder, task, RESULT_SUFFIX);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    uint64_t sum = 0;
    if (!g_file_get_contents(path, &bytes, &size, NULL) || size <= sizeof sum) {
        return NULL;
    }
    size -= sizeof sum;
    memcpy(&sum, bytes + size, sizeof sum);
    return sum == checksum(task, bytes, size) ? g_bytes_new_take(g_steal_pointer(&bytes), size)
                                              : NULL;
}

void sweep_folder_set_failure(const SweepFolder *folder, const BatchTask *task, const char *why)
{
    g_autofree char *path = part_path(folder, task, FAILURE_SUFFIX);
    if (!why || !file_write(path, why, strlen(why), NULL)) {
        unlink(path);
    }
}

char *sweep_folder_get_failure(const SweepFolder *folder, const BatchTask *task)
{
    g_autofree char *path = part_path(folder, task, FAILURE_SUFFIX);
    char *why = NULL;
    g_file_get_contents(path, &why, NULL, NULL);
    return why;
}

static bool is_of_batch(const Batch *batch, const char *name, const char *suffix)
{
    g_autofree char *task = g_strndup(name, strcspn(name, "."));
    return g_str_has_suffix(name, suffix) && g_hash_table_contains(batch->task_indexes, task);
}

size_t sweep_folder_count_ended(const SweepFolder *folder, const Batch *batch)
{
    g_autoptr(GDir) parts = g_dir_open(folder->parts, 0, NULL);
    size_t count = 0;
    for (const char *name; parts && (name = g_dir_read_name(parts));) {
        count +=
            is_of_batch(batch, name, RESULT_SUFFIX) || is_of_batch(batch, name, FAILURE_SUFFIX);
    }
    return count;
}

static bool move_tables(const SweepFolder *folder, GError **error)
{
    for (const char *const *name = published + 1; *name; name++) {
        g_autofree char *earlier = g_build_filename(folder->path, *name, NULL);
        unlink(earlier);
    }
    for (const char *const *name = published; *name; name++) {
        g_autofree char *source = g_build_filename(folder->parts, *name, NULL);
        g_autofree char *target = g_build_filename(folder->path, *name, NULL);
        if (rename(source, target) != 0) {
            return file_fail("write", target, error);
        }
    }
    return true;
}

bool sweep_folder_publish(const SweepFolder *folder, const Batch *batch, bool keeps_logs,
                          GError **error)
{
    const InterruptHold hold = interrupt_hold();
    /* Again, since the user may have put something there during the sweep. */
    const bool is_moved = check_replaceable(folder->path, error) && move_tables(folder, error);
    interrupt_release(&hold);
    g_autoptr(GDir) parts = is_moved ? g_dir_open(folder->parts, 0, NULL) : NULL;
    for (const char *name; parts && (name = g_dir_read_name(parts));) {
        if (is_part(name) && !is_of_batch(batch, name, RESULT_SUFFIX) &&
            !(keeps_logs && is_log(name))) {
            g_autofree char *path = g_build_filename(folder->parts, name, NULL);
            unlink(path);
        }
    }
    return is_moved;
}
