#include "experiments/folders/files.h"

#include "inputs/text/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_make(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 || file_fail("create", path, error);
}

/* Not g_file_set_contents(), which would replace a link or a device such as /dev/stdout. */
bool file_write(const char *path, const void *bytes, size_t size, GError **error)
{
    FILE *file = fopen(path, "we");
    if (!file) {
        return file_fail("write", path, error);
    }
    const bool is_written = fwrite(bytes, 1, size, file) == size;
    return (fclose(file) == 0 && is_written) || file_fail("write", path, error);
}

bool file_write_in(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, text, strlen(text), error);
}

bool file_holds(const char *path, const char *text)
{
    g_autofree char *held = NULL;
    size_t size = 0;
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           g_file_get_contents(path, &held, &size, NULL) && size == strlen(text) &&
           g_str_equal(held, text);
}

bool file_replace_in(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

static bool create_empty(const char *path)
{
    const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return fd >= 0 && close(fd) == 0;
}

char *path_reserve(const char *stem, const char *extension, GError **error)
{
    for (unsigned number = 1;; number++) {
        g_autofree char *path =
            g_strdup_printf("%s-%u%s", stem, number, extension ? extension : "");
        if (extension ? create_empty(path) : mkdir(path, 0777) == 0) {
            return g_steal_pointer(&path);
        }
        if (errno != EEXIST) {
            file_fail("create", path, error);
            return NULL;
        }
    }
}

char *file_move_to_free_name(const char *path, const char *stem, const char *extension,
                             GError **error)
{
    g_autofree char *target = path_reserve(stem, extension, error);
    if (target && rename(path, target) != 0) {
        file_fail("move", path, error);
        unlink(target);
        return NULL;
    }
    return g_steal_pointer(&target);
}

char *file_text_of_json(const json_t *object)
{
    g_autofree char *text =
        json_dumps(object, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    return g_strconcat(text, "\n", NULL);
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}
