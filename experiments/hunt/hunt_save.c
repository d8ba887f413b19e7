/* Each case is a failure of its own, so a hunt adds one to its folder and replaces nothing. */
#include "experiments/folders/files.h"
#include "experiments/folders/staging.h"
#include "experiments/hunt/hunt.h"
#include "inputs/text/text.h"

#define EXTENSION ".yaml"

const FolderKind hunt_folder_kind = { "hunt", "[^/]*\\" EXTENSION, NULL, NULL };

static char *find_same(const char *folder, const char *invariant, const char *text)
{
    g_autoptr(GDir) cases = g_dir_open(folder, 0, NULL);
    for (const char *name; cases && (name = g_dir_read_name(cases));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_prefix(name, invariant) && file_holds(path, text)) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

static char *add_case(const char *folder, const char *invariant, const char *text, GError **error)
{
    g_autoptr(Staging) staging = staging_begin(folder, &hunt_folder_kind, error);
    if (!staging) {
        return NULL;
    }
    g_autofree char *staged = g_build_filename(staging_path(staging), invariant, NULL);
    g_autofree char *stem = g_build_filename(folder, invariant, NULL);
    return file_write(staged, text, strlen(text), error) && folder_make(folder, error)
               ? file_move_to_free_name(staged, stem, EXTENSION, error)
               : NULL;
}

Scenario *hunt_save(const Failure *failure, const char *folder, GError **error)
{
    g_autofree char *breach = text_printable(failure->breach.text);
    g_autofree char *text = g_strdup_printf("# %s\n%s", breach, failure->yaml);
    g_autofree char *path = find_same(folder, failure->breach.invariant, text);
    path = path ? path : add_case(folder, failure->breach.invariant, text, error);
    return path ? scenario_load(&(ScenarioSource){ .path = path, .allows_code = true }, error)
                : NULL;
}
