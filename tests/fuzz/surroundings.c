/* libFuzzer's entry for tracks, measured links, tiles and their settings. The first byte chooses
 * which. docs/hunting.md says how to run it. */
#include "inputs/load/load.h"
#include "models/units.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#define STEPS_TRIED 100
#define PAIR                                                                                       \
    "nodes: [{ imported: [{ name: a, id: 10, at: [57.5N, 11.5E] }, { name: b, id: 11, at: [0, "    \
    "900] }] }]\n"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length); /* NOLINT: libFuzzer's name. */

/* Without a file, the input is the end of the scenario. */
static const struct {
    const char *file;
    const char *scenario;
} targets[] = {
    { "input", "nodes: [{ movement: { track: input, repeat: true } }]" },
    { "input", PAIR "links: [{ file: input }]" },
    { "input", "nodes: [{ file: input }]" },
    { "N57E011.hgt.gz", PAIR "terrain: N57E011.hgt.gz" },
    { "tiles.zip", PAIR "terrain: tiles.zip" },
    { NULL, PAIR },
};

static char *folder;

static void remove_folder(void)
{
    g_rmdir(folder);
}

static char *save(const char *name, const void *bytes, size_t length)
{
    char *path = g_build_filename(folder, name, NULL);
    g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    return path;
}

static void travel(const Scenario *scenario, const Movement *movement)
{
    Traveller traveller = traveller_begin(movement, (Random){ 0 }, 0, scenario->time_of_day_us);
    int64_t time_us = LONG_AGO_US;
    for (int i = 0; i < STEPS_TRIED && time_us < NEVER_US; i++) {
        const Waypoint next = traveller_next(&traveller);
        g_assert(next.at_us >= time_us);
        g_assert(hypot(next.offset.x_m, next.offset.y_m) <= movement->roaming_m + 1);
        time_us = next.at_us;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) /* NOLINT: libFuzzer's name. */
{
    if (length-- == 0) {
        return 0;
    }
    const size_t target = *bytes++ % G_N_ELEMENTS(targets);
    const char *file = targets[target].file;
    /* A scenario names files, folders and libraries, which must stay inside the empty folder. */
    if (!file && (memchr(bytes, '/', length) || memchr(bytes, '\\', length) ||
                  memmem(bytes, length, "..", 2))) {
        return 0;
    }
    if (!folder) {
        folder = g_dir_make_tmp("narasim-fuzz-XXXXXX", NULL);
        atexit(remove_folder);
    }
    g_autoptr(GString) text = g_string_new(targets[target].scenario);
    g_string_append_len(text, (const char *)bytes, file ? 0 : (gssize)length);
    g_autofree char *input = save(file ? file : "input", bytes, length);
    g_autofree char *path = save("scenario.yaml", text->str, text->len);
    g_autoptr(GError) error = NULL;
    g_autoptr(Scenario) scenario = scenario_load(&(ScenarioSource){ .path = path }, &error);
    g_assert(!scenario != !error);
    if (scenario && scenario->nodes[0].movement) {
        travel(scenario, scenario->nodes[0].movement);
    }
    g_remove(input);
    g_remove(path);
    return 0;
}
