#include "sim/scenario/starter.h"

#include "sim/scenario/scenario.h"
#include "sim/scenario/yaml_tree.h"

/* What a node file may give is left in comments, since a stated value would overrule the file. */
static const char settings_text[] =
    "seed: 1                 # Another seed gives other random draws.\n"
    "duration: 24h           # Durations take s, m, h and d; lengths take m and km.\n"
    "\n"
    "radio:\n"
    "  region: EU_868        # Or US, ANZ, EU_433...\n"
    "  preset: LONG_FAST     # Or MEDIUM_FAST, SHORT_FAST...\n"
    "  # hop_limit: 3\n"
    "\n"
    "propagation:\n"
    "  model: suburban       # Or free-space, rural, urban, log-distance.\n"
    "  shadowing_db: 6       # How much links of one length differ.\n"
    "\n"
    "traffic:                # What each node sends besides the game.\n"
    "  background: true      # NodeInfo and positions, as the firmware sends them.\n"
    "  text_every: 4h        # Or never.\n"
    "  direct_percent: 30\n"
    "\n"
    "nara:\n"
    "  governor: true        # False: the game's bare rules, with no airtime budget.\n"
    "\n"
    "defaults:               # For every node that does not say otherwise.\n"
    "  board: heltec-v3      # Or rak4631, wireless-paper...\n"
    "  power: recharged      # Or battery, usb, solar.\n"
    "  players_percent: 100  # Routers do not play.\n"
    "\n";

static const char invented_nodes_text[] =
    "nodes:\n"
    "  - { name: mast, at: [2km, 1.5km], height: 20m, role: ROUTER, board: rak4631, power: usb }\n"
    "  - { name: resident, count: 40, area: [4km, 3km] }\n"
    "  # - { file: my-mesh.yaml }   # A Meshtasticator node file, relative to this one.\n";

static const char closing_text[] =
    "\n"
    "# events:\n"
    "#   - { at: 6h, nodes: all, percent: 20, do: power-off }\n"
    "#   - { at: 8h, nodes: all, percent: 20, do: power-on, over: 10m }\n"
    "\n"
    "expect:                 # What `narasim check` tests.\n"
    "  nara.battles_finished: \"> 0\"\n"
    "  cost.utilization_points: \"<= 2\"\n";

/* One member of the top level, as YAML. */
static void append_member(GString *yaml, const Scenario *scenario, const char *key)
{
    Value *map = value_new(VALUE_MAP, scenario->tree->origin);
    g_ptr_array_add(map->items, value_get(scenario->tree, key));
    g_autofree char *text = yaml_tree_write(map);
    g_string_append(yaml, text);
}

static void append_mesh(GString *yaml, const Scenario *mesh)
{
    append_member(yaml, mesh, "name");
    g_string_append(yaml, settings_text);
    g_string_append_printf(yaml,
                           "# %u of the file's %u nodes, in metres. A node's own settings come "
                           "before those above.\n"
                           "# The file names no region or preset: check them.\n",
                           mesh->imported.used, mesh->imported.read);
    for (guint i = 0; i < mesh->notes->len; i++) {
        g_string_append_printf(yaml, "# Note: %s.\n", (const char *)mesh->notes->pdata[i]);
    }
    append_member(yaml, mesh, "nodes");
}

Starter *starter_new(const char *nodes_path, GError **error)
{
    g_autoptr(Scenario) mesh =
        nodes_path ? scenario_load(&(ScenarioSource){ .nodes_path = nodes_path }, error) : NULL;
    if (nodes_path && !mesh) {
        return NULL;
    }
    Starter *starter = g_new0(Starter, 1);
    GString *yaml = g_string_new("# A narasim scenario. Save it, then: narasim run FILE\n"
                                 "# Only `nodes` is required. docs/settings.md lists every key.\n");
    if (mesh) {
        append_mesh(yaml, mesh);
        starter->nodes_read = mesh->imported.read;
        starter->nodes_positioned = mesh->imported.positioned;
        starter->nodes_used = mesh->imported.used;
    } else {
        g_string_append_printf(yaml, "name: My mesh\n%s%s", settings_text, invented_nodes_text);
    }
    starter->yaml = g_string_free(g_string_append(yaml, closing_text), FALSE);
    return starter;
}

void starter_free(Starter *starter)
{
    if (starter) {
        g_free(starter->yaml);
        g_free(starter);
    }
}
