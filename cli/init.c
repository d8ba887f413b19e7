#include "cli/command.h"
#include "sim/scenario/starter.h"

#include <stdio.h>

static bool init(const Command *command, char ***words, GError **error)
{
    g_autofree char *nodes_path = NULL;
    g_auto(GStrv) overrides = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        OPTION_TEXT("nodes", &nodes_path, "FILE", "Make it for the mesh in this file"),
        OPTION_TEXTS("set", &overrides, "KEY=VALUE",
                     "Choose a part of it, as in import.radius=20km; repeatable"),
        OPTION_FLAG("json", &json, "Print how many of that file's nodes can be used instead"),
        { 0 },
    };
    if (!command_parse(command, options, NULL, 0, words, error)) {
        return false;
    }
    if (json && !nodes_path) {
        return bad_input(error, "--json counts the nodes of a file; name one with --nodes FILE");
    }
    g_autoptr(Starter) starter = starter_new(nodes_path, (const char *const *)overrides, error);
    if (!starter) {
        return false;
    }
    if (json) {
        print_json(json_pack("{si si si}", "nodes_read", (int)starter->nodes_read,
                             "nodes_positioned", (int)starter->nodes_positioned, "nodes_used",
                             (int)starter->nodes_used));
    } else {
        fputs(starter->yaml, stdout);
    }
    return true;
}

const Command init_command = { "init", "", "Print a commented scenario to start from.", init };
