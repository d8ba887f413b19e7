#include "inputs/reference/reference.h"

#include "inputs/settings/nara.h"
#include "inputs/settings/tables.h"

static void append_rows(GString *page, const Setting *table)
{
    for (const Setting *row = table; row && row->key; row++) {
        g_autofree char *takes = setting_describe(row, &mesh_firmware_2_7);
        g_autofree char *preset =
            row->default_text ? g_strdup_printf("`%s` ", row->default_text) : g_strdup("");
        g_string_append_printf(page, "| `%s` | %s| %s | %s |\n", row->key, preset, takes,
                               row->help);
    }
}

static void append_section(GString *page, const char *title, const char *introduction,
                           const Setting *const *tables)
{
    g_string_append_printf(page,
                           "\n## %s\n\n%s\n\n| Key | Default | Takes | Meaning |\n"
                           "|---|---|---|---|\n",
                           title, introduction);
    for (; *tables; tables++) {
        append_rows(page, *tables);
    }
}

static char *introduce_boards(void)
{
    GString *text =
        g_string_new("Under `defaults`, in an entry under `nodes`, or for a board under "
                     "`boards`. Currents are at the\nbattery. The built-in boards, "
                     "whose figures are in [devices.md](devices.md):\n");
    for (size_t i = 0; i < board_count; i++) {
        g_string_append_printf(text, "`%s`%s", boards[i].name, i + 1 < board_count ? ", " : ".");
    }
    return g_string_free(text, FALSE);
}

char *reference_markdown(void)
{
    Arena *arena = arena_new();
    GString *page = g_string_new(
        "# Settings\n\nEvery key of a scenario. [scenarios.md](scenarios.md) explains how they fit "
        "together. This page is\ngenerated from `inputs/settings/` and the core's table of "
        "settings.\n");
    append_section(page, "Top level", "Bare numbers are metres and seconds.",
                   TABLES(run_settings, group_sections, scenario_parts));
    append_section(
        page, "limits",
        "What the game may cost before [the verdict](verdict.md) says that it is over its limits.",
        TABLES(limit_settings));
    append_section(page, "radio", "At the top level, or for one group.", TABLES(radio_settings));
    append_section(page, "traffic",
                   "What each node sends besides the game. At the top level, or "
                   "for one group.",
                   TABLES(traffic_settings));
    append_section(page, "nara",
                   "The built-in core's settings. At the top level, or for one group.",
                   TABLES(core_settings(arena, &nara_core)));
    append_section(page, "propagation", "How much of a signal is lost between two nodes.",
                   TABLES(propagation_settings, log_distance_settings));
    append_section(page, "reception", "The rules that decide whether a frame is received.",
                   TABLES(reception_settings));
    append_section(page, "nodes",
                   "Each entry takes these keys, the group settings, the board figures, and its "
                   "own `radio`, `traffic`,\n`core` and `nara`.",
                   TABLES(node_identity, entry_settings));
    append_section(
        page, "Imported nodes",
        "Each takes `name`, `at` (which may be `scattered`), the group settings, and these.",
        TABLES(real_node_settings));
    append_section(page, "import", "Meshtasticator's files heed only `spread`.",
                   TABLES(import_settings));
    append_section(page, "Group settings", "Under `defaults`, or in an entry under `nodes`.",
                   TABLES(group_settings));
    append_section(page, "Board figures", arena_keep(arena, introduce_boards()),
                   TABLES(board_base, board_settings));
    append_section(page, "links",
                   "Each entry needs `from`, `to`, and `loss_db`, `snr_db` or `cut`.",
                   TABLES(link_settings));
    append_section(page, "terrain", "See [terrain-and-movement.md](terrain-and-movement.md).",
                   TABLES(terrain_settings));
    append_section(page, "movement", "For a group. It needs one of `track`, `walk` and `trips`.",
                   movement_kind_settings);
    append_rows(page, departure_settings);
    append_rows(page, movement_settings);
    append_section(page, "trips", "Each entry needs `at` and `to`.", TABLES(trip_settings));
    append_section(page, "Points of a track", "Each needs `at`.", TABLES(track_point_settings));
    append_section(page, "events", "Each entry needs `at`, `nodes` and `do`.",
                   TABLES(event_settings));
    for (Action action = 0; action < ACTION_COUNT; action++) {
        append_rows(page, action == ACTION_TRAFFIC ? NULL : action_settings[action]);
    }
    append_section(page, "calibration",
                   "Written in a resolved scenario whose [load was "
                   "matched](your-mesh.md#reported-load). It counts only with `calibrated`.",
                   TABLES(calibration_settings));
    arena_free(arena);
    return g_string_free(page, FALSE);
}
