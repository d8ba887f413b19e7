#include "cli/common/installation.h"

#include <glib.h>

/* Each is relative to the program's folder. */
static const struct {
    const char *installed;
    const char *built;
} places[] = {
    [INSTALLED_EXAMPLES] = { NARASIM_DATA_DIR "/scenarios", "share/scenarios" },
    [INSTALLED_MANUAL] = { NARASIM_DOC_DIR "/docs", "share/docs" },
    [INSTALLED_SCHEMA] = { NARASIM_DATA_DIR "/scenario.schema.json", "share/scenario.schema.json" },
};

static char *resolve(const char *folder, const char *relative)
{
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    return realpath(path, NULL);
}

char *installation_find(Installed part)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program) {
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(program);
    char *built = resolve(folder, places[part].built);
    return built ? built : resolve(folder, places[part].installed);
}
