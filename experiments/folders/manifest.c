#include "experiments/folders/manifest.h"

#include "experiments/folders/files.h"

#include <inttypes.h>
#include <xxhash.h>

#define NAME_COLUMN 34

typedef struct {
    const char *folder;
    const FolderKind *kind;
    GPtrArray *lines;
} Manifest;

static void manifest_clear(Manifest *manifest)
{
    g_ptr_array_unref(manifest->lines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Manifest, manifest_clear)

/* NULL if it cannot be read. */
static char *line_for(const char *folder, const char *entry)
{
    g_autofree char *path = g_build_filename(folder, entry, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file) {
        return NULL;
    }
    const XXH128_hash_t sum =
        XXH3_128bits(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    return g_strdup_printf("%016" PRIx64 "%016" PRIx64 "  %s", sum.high64, sum.low64, entry);
}

/* It has no lines if the folder has none. */
static Manifest read_manifest(const char *folder, const FolderKind *kind)
{
    const Manifest manifest = { folder, kind, g_ptr_array_new_with_free_func(g_free) };
    g_autofree char *path = g_build_filename(folder, MANIFEST_FILE, NULL);
    g_autofree char *text = NULL;
    if (manifest_exists(folder)) {
        g_file_get_contents(path, &text, NULL, NULL);
    }
    for (char *rest = text; rest;) {
        const char *line = strsep(&rest, "\n");
        if (strlen(line) > NAME_COLUMN) {
            g_ptr_array_add(manifest.lines, g_strdup(line));
        }
    }
    return manifest;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a + NAME_COLUMN, *(char *const *)b + NAME_COLUMN);
}

static bool save(const Manifest *manifest, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_ptr_array_sort(manifest->lines, compare_names);
    for (guint i = 0; i < manifest->lines->len; i++) {
        g_string_append_printf(text, "%s\n", (const char *)manifest->lines->pdata[i]);
    }
    return file_replace_in(manifest->folder, MANIFEST_FILE, text->str, error);
}

/* A file that gets no line is only kept when it need not be. */
static void add_line(const Manifest *manifest, const char *entry)
{
    char *line = line_for(manifest->folder, entry);
    if (line) {
        g_ptr_array_add(manifest->lines, line);
    }
}

static bool add_entry(void *context, const char *entry, const struct stat *status)
{
    const Manifest *manifest = context;
    if (S_ISREG(status->st_mode) && !result_folder_is_cache(manifest->kind, entry)) {
        add_line(manifest, entry);
    }
    return true;
}

bool manifest_write(const char *folder, const FolderKind *kind, GError **error)
{
    g_auto(Manifest) manifest = { folder, kind, g_ptr_array_new_with_free_func(g_free) };
    return result_folder_walk(folder, add_entry, &manifest, error) && save(&manifest, error);
}

bool manifest_exists(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, MANIFEST_FILE, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool is_listed(const Manifest *manifest, const char *entry, const struct stat *status)
{
    const bool is_plain = S_ISREG(status->st_mode) && (status->st_mode & S_IWUSR);
    g_autofree char *line = is_plain ? line_for(manifest->folder, entry) : NULL;
    return line && g_ptr_array_find_with_equal_func(manifest->lines, line, g_str_equal, NULL);
}

bool manifest_vouches_for_file(const char *folder, const char *name)
{
    g_auto(Manifest) manifest = read_manifest(folder, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat status;
    return lstat(path, &status) == 0 && is_listed(&manifest, name, &status);
}

static bool vouch(void *context, const char *entry, const struct stat *status)
{
    const Manifest *manifest = context;
    if (S_ISDIR(status->st_mode)) {
        g_autofree char *name = g_path_get_basename(entry);
        return (status->st_mode & S_IWUSR) && !result_folder_is_lodger(name);
    }
    return g_str_equal(entry, MANIFEST_FILE) || result_folder_is_cache(manifest->kind, entry) ||
           is_listed(manifest, entry, status);
}

bool manifest_vouches_for_folder(const char *folder, const FolderKind *kind)
{
    g_auto(Manifest) manifest = read_manifest(folder, kind);
    return result_folder_walk(folder, vouch, &manifest, NULL);
}

void manifest_update(const char *folder, const char *name)
{
    g_auto(Manifest) manifest = read_manifest(folder, NULL);
    for (guint i = 0; i < manifest.lines->len; i++) {
        if (g_str_equal((const char *)manifest.lines->pdata[i] + NAME_COLUMN, name)) {
            g_ptr_array_remove_index(manifest.lines, i);
            add_line(&manifest, name);
            save(&manifest, NULL);
            return;
        }
    }
}
