/* libFuzzer's entry: loads the input as a node file, or with FUZZ_SCENARIO as a scenario. What
 * loads must load again from its resolved form. docs/hunting.md says how to run it. */
#include "inputs/load/load.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length); /* NOLINT: libFuzzer's name. */

static char *folder;
static char *path;

static void remove_folder(void)
{
    g_remove(path);
    g_rmdir(folder);
}

static Scenario *load(const char *text, size_t length, bool is_scenario, GError **error)
{
    if (!folder) {
        folder = g_dir_make_tmp("narasim-fuzz-XXXXXX", NULL);
        path = g_build_filename(folder, "input", NULL);
        atexit(remove_folder);
    }
    g_remove(path); /* The next call does not truncate. */
    g_file_set_contents_full(path, text, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    const ScenarioSource source = { .path = is_scenario ? path : NULL,
                                    .nodes_path = is_scenario ? NULL : path };
    return scenario_load(&source, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) /* NOLINT: libFuzzer's name. */
{
    /* A scenario names files and libraries, which must stay inside the empty folder. */
    if (FUZZ_SCENARIO && (memchr(bytes, '/', length) || memchr(bytes, '\\', length))) {
        return 0;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Scenario) scenario = load((const char *)bytes, length, FUZZ_SCENARIO, &error);
    g_assert(!scenario != !error);
    if (scenario) {
        g_autofree char *resolved = scenario_to_yaml(scenario);
        g_autoptr(Scenario) again = load(resolved, strlen(resolved), true, &error);
        g_assert_no_error(error);
        g_assert(again->node_count == scenario->node_count);
    }
    return 0;
}
