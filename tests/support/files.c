#include "tests/support/files.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>

static char *scratch_folder;

GPtrArray *test_table_read(const char *name)
{
    g_autofree char *path = g_build_filename(NARASIM_SOURCE_DIR, "tests", "data", name, NULL);
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);

    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (char **line = lines; *line; line++) {
        if (**line != '#' && **line != '\0') {
            g_ptr_array_add(rows, g_strsplit(*line, ",", -1));
        }
    }
    g_ptr_array_remove_index(rows, 0);
    return rows;
}

char *test_shared_path(const char *name)
{
    g_autofree char *path = g_build_filename(NARASIM_SOURCE_DIR, "..", "shared", name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_clear_pointer(&path, g_free);
        cr_skip_test("../shared/%s is absent", name);
    }
    return g_steal_pointer(&path);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk)
{
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_clear_pointer(&scratch_folder, g_free);
}

char *test_scratch_path(const char *name)
{
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("narasim-test-XXXXXX", NULL);
        cr_assert_not_null(scratch_folder);
        cr_assert_eq(atexit(remove_scratch_folder), 0);
    }
    return g_build_filename(scratch_folder, name, NULL);
}

char *test_scratch_file(const char *name, const char *text)
{
    char *path = test_scratch_path(name);
    cr_assert(g_file_set_contents(path, text, -1, NULL), "cannot write %s", path);
    return path;
}
