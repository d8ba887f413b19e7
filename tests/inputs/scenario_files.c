/* Node files, other cores, the resolved scenario and the starter. */
#include "inputs/reference/starter.h"
#include "tests/inputs/scenario_support.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define CITY "nodes: [{ name: city, file: mesh.yaml }]\n"

static const char mesh[] =
    "0: { x: 10.5, y: -20, z: 12, isRouter: true, hopLimit: 7, antennaGain: 3 }\n"
    "1: { x: 0.1, y: 0.30000000000000004, z: 1, isClientMute: true, hopLimit: 3 }\n"
    "2: { x: 0.1, y: 0.30000000000000004, isRepeater: true, neighborInfo: true, colour: red }\n"
    "3: { x: 5, y: 5, isRouter: false }\n"
    "4: { z: 1 }\n";

/* Makes a core that the build left beside the tests appear beside the scenario. */
static void link_core(const char *name)
{
    g_autofree char *built = g_build_filename(NARASIM_TEST_CORES, name, NULL);
    g_autofree char *link = test_scratch_path(name);
    cr_assert_eq(symlink(built, link), 0);
}

Test(scenario_files, a_meshtasticator_file_gives_places_roles_and_radios)
{
    save_beside("mesh.yaml", mesh);
    g_autoptr(Scenario) scenario = load_yaml(CITY, NULL);
    const ScenarioNode *router = node_named(scenario, "city-0");

    cr_expect(scenario->imported.read == 5 && scenario->imported.positioned == 4);
    cr_assert(scenario->imported.used == 4 && scenario->node_count == 4);
    cr_expect(router->x_m == 10.5 && router->y_m == -20 && router->game == GAME_NONE);
    cr_expect(router->group->height_m == 12 && router->group->antenna_gain_dbi == 3);
    cr_expect(router->group->role->is_router && router->group->radio.hop_limit == 7);
    cr_expect_str_eq(scenario->nodes[1].group->role->name, "CLIENT_MUTE");
    cr_expect_str_eq(scenario->nodes[2].group->role->name, "CLIENT");
    cr_expect_eq(scenario->nodes[2].group->traffic.neighborinfo_every_us, 6 * HOUR_US);
    cr_expect(has_note(scenario, "1 left out: no position"));
    cr_expect(has_note(scenario, "REPEATER") && has_note(scenario, "no use is made of colour"));
}

Test(scenario_files, what_the_user_states_beats_the_file_and_is_noted)
{
    save_beside("mesh.yaml", mesh);
    g_autoptr(Scenario) scenario =
        load_yaml(CITY "defaults: { antenna_gain_dbi: 0, players_percent: 67 }",
                  SET("nodes.city-1.height=30", "radio.hop_limit=5", "nodes.city.height=2"));
    const NodeGroup *router = scenario->nodes[0].group;

    cr_expect(router->antenna_gain_dbi == 0 && router->radio.hop_limit == 5);
    cr_expect(router->height_m == 2 && scenario->nodes[1].group->height_m == 30);
    cr_expect(router->role->is_router && count_players(scenario) == 2);
    cr_expect(has_note(scenario, "radio.hop_limit is set to 5, which replaces the node file's "
                                 "value for 2 nodes"));
    cr_expect(has_note(scenario, "defaults.antenna_gain_dbi is set to 0"));
}

Test(scenario_files, a_bad_node_file_is_named_with_its_line)
{
    const char *const cases[][2] = {
        { "0:\n  x: 1\n  y: 2\n  hopLimit: 9", "mesh.yaml:4: " },
        { "0:\n  x: 1,5\n  y: 2", "decimals take a point" },
        { "0: { x: 1,5, y: 2 }", "a comma ends the value" },
        { "0: { x: 1 }", "with both x and y" },
        { "0: { x: 1, y: 2, isRouter: true, isClientMute: true }", "another role already" },
        { "0: { x: 1, y: 2, isRouter: perhaps }", "expected true or false" },
        { "0: { x: 1, y: 2 }\n0: { x: 1, y: 2 }", "mesh.yaml:2: 0: duplicate key" },
        { ONE_NODE, "not a node list" },
        { "Owner: a: b", "not a node list" },
        { "", "not a node list" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        save_beside("mesh.yaml", cases[i][0]);
        assert_refused(CITY, NULL, cases[i][1]);
    }
}

Test(scenario_files, the_real_city_loads_without_a_scenario)
{
    /* Counted in Meshtasticator's presets/batumi.yaml: 92 nodes, 4 of them routers. */
    g_autofree char *path = test_shared_path("data/meshtasticator-c.yaml");
    g_autoptr(Scenario) city = scenario_load(
        &(ScenarioSource){ .nodes_path = path, .overrides = SET("import.spread=false") }, NULL);

    cr_assert_not_null(city);
    cr_expect(city->node_count == 92 && count_players(city) == 88);
    cr_expect_float_eq(
        hypot(city->nodes[0].x_m - city->nodes[1].x_m, city->nodes[0].y_m - city->nodes[1].y_m),
        5094, 1);
    cr_expect(has_note(city, "296 measured links replace"));
}

Test(scenario_files, twenty_thousand_imported_nodes_get_distinct_numbers)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 20000; i++) {
        g_string_append_printf(text, "%d: { x: %d, y: 0 }\n", i, i);
    }
    save_beside("mesh.yaml", text->str);
    g_autoptr(Scenario) scenario = load_yaml(CITY, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_int_hash, g_int_equal);
    for (uint32_t i = 0; i < scenario->node_count; i++) {
        g_hash_table_add(numbers, &scenario->nodes[i].number);
    }
    cr_expect_eq(g_hash_table_size(numbers), 20000);
}

Test(scenario_files, another_core_has_its_own_settings_and_defaults)
{
    link_core("other.so");
    link_core("future.so");
    const char *yaml =
        "nodes: [{ area: 1 }, { area: 1, core: other.so, nara: { whistle_for: 2s } }]";
    g_autoptr(Scenario) mixed = load_yaml(yaml, NULL);
    g_autoptr(Scenario) told = load_yaml(yaml, SET("nara.governor=true", "nara.dialect=proposal"));

    cr_expect_eq(mixed->nodes[0].group->core, &nara_core);
    cr_expect_eq(nara_value(mixed->nodes[1].group, "whistle_for"), 2000);
    cr_expect_eq(nara_value(mixed->nodes[1].group, "governor"), 0);
    cr_expect_eq(nara_value(told->nodes[1].group, "governor"), 1);

    assert_refused(ONE_NODE "core: other.so\nnara: { dialect: proposal }", NULL, "unknown key");
    assert_refused(ONE_NODE "core: absent.so", NULL, "absent.so: cannot open shared object file");
    assert_refused(ONE_NODE "core: test.yaml", NULL, "a core built as a shared library");
    assert_refused(ONE_NODE "core: future.so", NULL, "rebuild it with the headers of version");
}

Test(scenario_files, the_resolved_scenario_loads_and_takes_set_as_the_original_does)
{
    const char *original =
        "name: 'null'\n"
        "duration: 1d 1.000001s\n"
        "propagation: { model: log-distance, loss_at_1km_db: 147.85215000000002 }\n"
        "defaults: { favourites: 'a: #1' }\n"
        "boards: { mine: { like: t-echo, battery_mah: 0.1 } }\n"
        "nodes:\n"
        "  - { name: 'a: #1', count: 9, area: 1.1km, players_percent: 33.3, board: mine }\n"
        "  - { count: 2, radius: 100ft, radio: { hop_limit: 3, channel: 'Café ☕' } }\n"
        "  - { at: [1, 1], core: other.so }\n"
        "  - { name: city, file: mesh.yaml, power: solar }\n"
        "links: [{ from: city, to: node, loss_db: cut, both_ways: yes }]\n"
        "events: [{ at: 1h, over: 1h, percent: 50, nodes: [city, node], do: traffic, text_every: "
        "1m }]\n"
        "expect: { a.b: ['> 1', '<= 2.5'] }\n";
    const char *const *changes[] = {
        NULL,
        SET("seed=7", "duration=3h"),
        SET("radio.hop_limit=5", "defaults.height=3", "defaults.role=CLIENT"),
        SET("nodes.city.antenna_gain_dbi=1", "nodes.node.count=4", "nodes.city-0.height=8"),
        SET("nara.governor=true", "defaults.board=rak4631", "boards.t-echo.awake_ma=9"),
        SET("propagation.model=rural", "defaults.players_percent=50"),
        SET("core=" NARASIM_TEST_CORES "/other.so"),
    };
    link_core("other.so");
    save_beside("mesh.yaml", mesh);
    g_autoptr(Scenario) first = load_yaml(original, NULL);
    g_autofree char *resolved = scenario_to_yaml(first);
    g_autoptr(Scenario) second = load_yaml(resolved, NULL);
    g_autofree char *resolved_again = scenario_to_yaml(second);

    cr_expect_str_eq(resolved, resolved_again);
    cr_expect_null(strstr(resolved, "file:"));
    cr_expect(first->duration_us == DAY_US + 1000001 && second->nodes[13].y_m == 0.1 + 0.2);
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(Scenario) from_original = load_yaml(original, changes[i]);
        g_autoptr(Scenario) from_resolved = load_yaml(resolved, changes[i]);
        assert_same_scenario(from_original, from_resolved);
    }
}

Test(scenario_files, the_defaults_in_a_resolved_scenario_give_way_to_a_node_file)
{
    g_autoptr(Scenario) plain = load_yaml(ONE_NODE, NULL);
    g_autofree char *resolved = scenario_to_yaml(plain);
    g_autofree char *path = test_scratch_file("resolved.yaml", resolved);
    g_autofree char *nodes_path = test_scratch_file("mesh.yaml", mesh);
    g_autoptr(Scenario) scenario =
        scenario_load(&(ScenarioSource){ .path = path, .nodes_path = nodes_path }, NULL);

    cr_assert(scenario && scenario->node_count == 4);
    cr_expect(scenario->nodes[0].group->role->is_router);
    cr_expect_eq(scenario->nodes[0].group->radio.hop_limit, 7);
}

Test(scenario_files, a_starter_needs_no_other_file)
{
    g_autofree char *path = test_scratch_file("mesh.yaml", mesh);
    g_autoptr(Scenario) direct = scenario_load(&(ScenarioSource){ .nodes_path = path }, NULL);
    g_autoptr(Starter) for_mesh = starter_new(path, NULL, NULL);
    g_autoptr(Starter) invented = starter_new(NULL, NULL, NULL);
    cr_assert_eq(g_remove(path), 0);
    g_autoptr(Scenario) from_starter = load_yaml(for_mesh->yaml, SET("expect={}"));
    g_autoptr(Scenario) from_invented = load_yaml(invented->yaml, NULL);

    assert_same_scenario(direct, from_starter);
    cr_expect(for_mesh->nodes_read == 5 && for_mesh->nodes_positioned == 4);
    cr_expect_eq(for_mesh->nodes_used, 4);
    cr_expect_gt(count_players(from_invented), 1);
}

Test(scenario_files, other_nodes_drop_a_calibrated_scale_however_the_flag_is_spelt)
{
    g_autofree char *nodes_path = test_scratch_file("sites.csv", "Lat,Lon\n57.7,11.9\n");
    const ScenarioSource source = { .path = "test.yaml",
                                    .nodes_path = nodes_path,
                                    .text = ONE_NODE "calibrated: yes\nbackground_scale: 5" };
    g_autoptr(Scenario) scenario = scenario_load(&source, NULL);
    cr_assert(scenario->background_scale == 0 && !scenario->is_calibrated);
}

Test(scenario_files, a_node_list_may_name_every_built_in_board_in_each_way)
{
    for (const Board *board = boards; board < boards + board_count; board++) {
        const HardwareModel *model = &board->models[0];
        g_autofree char *rows = g_strdup_printf("Lat,Lon,Board\n57,11,%s\n57,11,%s\n57,11,%u\n",
                                                board->name, model->name, model->number);
        save_beside("sites.csv", rows);
        g_autoptr(Scenario) scenario = load_yaml("nodes: [{ file: sites.csv }]", NULL);
        for (uint32_t i = 0; i < 3; i++) {
            cr_expect_str_eq(scenario->nodes[i].group->board.name, board->name);
        }
        cr_expect_not(has_note(scenario, "stand-in"), "%s needs its models", board->name);
    }
}

Test(scenario_files, names_stay_apart_across_files_of_different_formats)
{
    save_beside("first.csv", "Name,Lat,Lon\nHill,57.7,11.9\n");
    save_beside("peer.yaml", "0: { x: 0, y: 0 }\n");
    save_beside("last.csv", "Name,Lat,Lon\nHill,57.7,11.9\npeer-0,57.7,11.9\n");
    g_autoptr(Scenario) scenario = load_yaml("nodes: [{ file: first.csv }, { file: first.csv }, "
                                             "{ name: peer, file: peer.yaml }, { file: last.csv }]",
                                             NULL);
    cr_expect_str_eq(scenario->nodes[1].name, "Hill (line 2)");
    cr_expect_str_eq(scenario->nodes[4].name, "peer-0 (line 3)");
}
