#include "experiments/files.h"
#include "experiments/hunt.h"
#include "sim/scenario/text.h"

/* A name that is free, or whose file holds this very text. */
static char *choose_path(const char *folder, const char *invariant, const char *text)
{
    for (unsigned number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("%s-%u.yaml", invariant, number);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *held = NULL;
        if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
            (g_file_get_contents(path, &held, NULL, NULL) && g_str_equal(held, text))) {
            return g_steal_pointer(&path);
        }
    }
}

Scenario *hunt_save(const Finding *finding, const char *folder, GError **error)
{
    g_autofree char *breach = text_printable(finding->breach.text);
    g_autofree char *text = g_strdup_printf("# %s\n%s", breach, finding->yaml);
    g_autofree char *path = choose_path(folder, finding->breach.invariant, text);
    return folder_make(folder, error) && file_write(path, text, strlen(text), error)
               ? scenario_load(&(ScenarioSource){ .path = path, .allows_code = true }, error)
               : NULL;
}
