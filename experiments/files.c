#include "experiments/files.h"

#include "sim/error.h"

#include <stdio.h>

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
