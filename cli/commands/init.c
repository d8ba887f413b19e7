#include "cli/common/installation.h"
#include "cli/common/output.h"
#include "cli/options/command.h"
#include "inputs/reference/starter.h"
#include "inputs/text/error.h"

typedef struct {
    const char *nodes_path;
    const char *const *assignments;
    bool json;
} Options;

static const Option table[] = {
    { "nodes", "FILE", "Make it for the mesh in this file", INTO(Options, nodes_path), NAMES_FILE },
    { "set", "KEY=VALUE", "Choose a part of that mesh, as in import.radius=20km",
      INTO(Options, assignments), NAMES_IMPORT_ASSIGNMENT },
    { "json", NULL, "Print that file's nodes_read, nodes_positioned and nodes_used instead",
      INTO(Options, json) },
    { 0 },
};

/* Editors read it. As a comment, it does not reach a run folder. */
static void print_schema_line(void)
{
    g_autofree char *path = installation_find(INSTALLED_SCHEMA);
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    if (uri) {
        print_line("# yaml-language-server: $schema=%s", uri);
    }
}

static bool init(const void *given, G_GNUC_UNUSED const char *const *arguments, GError **error)
{
    const Options *options = given;
    if (options->json && !options->nodes_path) {
        return bad_input(error, "--json counts the nodes of a file; name one with --nodes FILE");
    }
    g_autoptr(Starter) starter = starter_new(options->nodes_path, options->assignments, error);
    if (!starter) {
        return false;
    }
    if (options->json) {
        print_json(json_pack("{si si si}", "nodes_read", (int)starter->nodes_read,
                             "nodes_positioned", (int)starter->nodes_positioned, "nodes_used",
                             (int)starter->nodes_used));
    } else {
        print_schema_line();
        print_text(g_steal_pointer(&starter->yaml));
    }
    return true;
}

const Command init_command = {
    .name = "init",
    .summary = "Print a commented scenario to start from.",
    .example = "--nodes mesh.txt > mesh.yaml",
    .options = table,
    .options_bytes = sizeof(Options),
    .run = init,
};
