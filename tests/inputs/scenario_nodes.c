/* Placement, players, links and events. */
#include "tests/inputs/scenario_support.h"

#define CROWD "nodes: [{ name: a, count: 200, area: 1km }]\n"

static const ScenarioEvent *event_at(const Scenario *scenario, guint index)
{
    cr_assert_lt(index, scenario->events->len);
    return &g_array_index(scenario->events, ScenarioEvent, index);
}

Test(scenario_nodes, shapes_are_filled_evenly)
{
    enum { COUNT = 4000 };
    g_autoptr(Scenario) scenario =
        load_yaml("nodes:\n"
                  "  - { count: 4000, area: [6km, 4km] }\n"
                  "  - { count: 4000, area: [200, 100], at: [-1km, 0] }\n"
                  "  - { count: 4000, radius: 100, at: [0, 1km] }\n"
                  "  - { name: line, count: 3, spacing: 2km, at: [5, 7] }\n",
                  NULL);
    int in_quarter[3] = { 0 };
    int outside = 0;
    for (int i = 0; i < COUNT; i++) {
        const ScenarioNode *plain = &scenario->nodes[i];
        const ScenarioNode *centred = plain + COUNT;
        const ScenarioNode *round = centred + COUNT;
        const double distance_m = hypot(round->x_m, round->y_m - 1000);
        outside += fabs(plain->x_m - 3000) > 3000 || fabs(plain->y_m - 2000) > 2000 ||
                   fabs(centred->x_m + 1000) > 100 || fabs(centred->y_m) > 50 || distance_m > 100;
        in_quarter[0] += plain->x_m < 3000 && plain->y_m > 2000;
        in_quarter[1] += fabs(centred->x_m + 1000) < 50 && fabs(centred->y_m) < 25;
        in_quarter[2] += distance_m < 50;
    }

    cr_expect_eq(outside, 0);
    for (int i = 0; i < 3; i++) {
        /* Binomial: 1000, with a standard deviation of 27. */
        cr_expect_lt(abs(in_quarter[i] - COUNT / 4), 110, "shape %d has %d", i, in_quarter[i]);
    }
    cr_expect(node_named(scenario, "line-3")->x_m == 4005 &&
              node_named(scenario, "line-3")->y_m == 7);
}

Test(scenario_nodes, places_and_numbers_follow_only_the_seed_and_the_name)
{
    g_autoptr(Scenario) alone = load_yaml(CROWD, NULL);
    g_autoptr(Scenario) reseeded = load_yaml(CROWD, SET("seed=2"));
    g_autoptr(Scenario) single = load_yaml(CROWD, SET("nodes.a.count=1"));
    g_autoptr(Scenario) among_others =
        load_yaml("nodes: [{ name: b, count: 7, area: 1km },\n"
                  "        { name: a, count: 300, area: 1km, players_percent: 10 }]",
                  NULL);

    cr_expect_eq(node_named(single, "a")->x_m, alone->nodes[0].x_m);
    for (uint32_t i = 0; i < alone->node_count; i++) {
        const ScenarioNode *node = &alone->nodes[i];
        const ScenarioNode *same = node_named(among_others, node->name);
        cr_assert(node->x_m == same->x_m && node->y_m == same->y_m && node->number == same->number);
        cr_assert(node->x_m != reseeded->nodes[i].x_m && node->number != reseeded->nodes[i].number);
    }
}

Test(scenario_nodes, the_players_are_exactly_the_share_and_nest)
{
    g_autoptr(Scenario) few = load_yaml(CROWD, SET("nodes.a.players_percent=12.3"));
    g_autoptr(Scenario) more = load_yaml(CROWD, SET("defaults.players_percent=50"));

    cr_expect(count_players(few) == 25 && count_players(more) == 100);
    for (uint32_t i = 0; i < few->node_count; i++) {
        cr_assert(few->nodes[i].game == GAME_NONE || more->nodes[i].game == GAME_PLAYER);
    }
}

Test(scenario_nodes, lone_nodes_share_a_draw_and_routers_stay_out_of_it)
{
    g_autoptr(Scenario) scenario =
        load_yaml("defaults: { players_percent: 25 }\n"
                  "nodes: [{ area: 1 }, { area: 1 }, { area: 1 }, { area: 1 },\n"
                  "        { area: 1, count: 8, role: ROUTER_LATE },\n"
                  "        { name: keen, area: 1, role: ROUTER, game: player }]",
                  NULL);

    cr_expect_eq(node_named(scenario, "keen")->game, GAME_PLAYER);
    cr_expect_eq(count_players(scenario), 2);
}

Test(scenario_nodes, a_later_link_replaces_an_earlier_one)
{
    g_autoptr(Scenario) scenario =
        load_yaml("nodes: [{ name: a, area: 1 }, { name: b, count: 2, area: 1 }]\n"
                  "links:\n"
                  "  - { from: a, to: b, cut: true, both_ways: true }\n"
                  "  - { from: b-2, to: a, loss_db: 120.5 }\n"
                  "  - { from: b-1, to: b-2, loss_db: cut }\n",
                  NULL);
    const FixedLink expected[] = { { 0, 1, INFINITY },
                                   { 1, 0, INFINITY },
                                   { 0, 2, INFINITY },
                                   { 2, 0, 120.5 },
                                   { 1, 2, INFINITY } };

    cr_assert_eq(scenario->links->len, G_N_ELEMENTS(expected));
    cr_expect_arr_eq(scenario->links->data, expected, sizeof expected);
}

Test(scenario_nodes, events_are_in_order_of_time_and_then_as_written)
{
    g_autoptr(Scenario) scenario =
        load_yaml("nodes: [{ name: a, area: 1 }, { name: b, area: 1 }]\n"
                  "events:\n"
                  "  - { at: 2h, nodes: b, do: noise, noise_db: 12 }\n"
                  "  - { at: 2h, nodes: a, do: loss, loss_percent: 30 }\n"
                  "  - { at: 25h, nodes: all, do: wipe }\n"
                  "  - { at: 3h, nodes: all, do: text, to: a }\n"
                  "  - { at: 1h, nodes: a, do: text }\n",
                  NULL);

    cr_expect_eq(scenario->events->len, 4);
    cr_expect(event_at(scenario, 0)->action == ACTION_TEXT &&
              event_at(scenario, 0)->to == EVERY_NODE);
    cr_expect(event_at(scenario, 1)->action == ACTION_NOISE &&
              event_at(scenario, 1)->noise_db == 12);
    cr_expect(event_at(scenario, 2)->action == ACTION_LOSS &&
              event_at(scenario, 2)->loss_percent == 30);
    cr_expect(event_at(scenario, 3)->node == 1 && event_at(scenario, 3)->to == 0);
    cr_expect(has_note(scenario, "after the end of the run"));
}

Test(scenario_nodes, a_share_that_goes_off_is_the_share_that_comes_back)
{
    g_autoptr(Scenario) scenario =
        load_yaml(CROWD "events:\n"
                        "  - { at: 1h, nodes: a, percent: 30, over: 1h, do: power-off }\n"
                        "  - { at: 5h, nodes: all, percent: 30, over: 1h, do: power-on }\n",
                  NULL);

    cr_assert_eq(scenario->events->len, 120);
    cr_expect(event_at(scenario, 0)->at_us >= HOUR_US &&
              event_at(scenario, 59)->at_us < 2 * HOUR_US);
    cr_expect_gt(event_at(scenario, 59)->at_us - event_at(scenario, 0)->at_us, 45 * MINUTE_US);
    for (guint i = 0; i < 60; i++) {
        const ScenarioEvent *off = event_at(scenario, i);
        const ScenarioEvent *on = event_at(scenario, 60 + i);
        cr_assert(off->action == ACTION_POWER_OFF && on->action == ACTION_POWER_ON);
        cr_assert(off->node == on->node && on->at_us == off->at_us + 4 * HOUR_US);
    }
}

Test(scenario_nodes, a_traffic_event_changes_only_what_it_names)
{
    g_autoptr(Scenario) scenario =
        load_yaml("nodes: [{ name: a, area: 1, traffic: { text_bytes: 99 } }]\n"
                  "events:\n"
                  "  - { at: 2h, nodes: a, do: traffic, traffic: { direct_percent: 0 } }\n"
                  "  - { at: 1h, nodes: a, do: traffic, text_every: 5m }\n",
                  NULL);
    const TrafficSettings *first = event_at(scenario, 0)->traffic;
    const TrafficSettings *second = event_at(scenario, 1)->traffic;

    cr_expect(first->text_every_us == 5 * MINUTE_US && first->direct_percent == 30);
    cr_expect(second->text_every_us == 5 * MINUTE_US && second->direct_percent == 0);
    cr_expect_eq(second->text_bytes, 99);
    cr_expect_eq(scenario->nodes[0].group->traffic.text_every_us, 4 * HOUR_US);
}

Test(scenario_nodes, an_entry_with_no_at_counts_from_its_own_origin)
{
    g_autoptr(Scenario) scenario = load_yaml(
        "origin: [57N, 11E]\nnodes: [{ count: 2, spacing: 100, origin: [58N, 11E] }]", NULL);
    /* A degree of a circle of 6,371 km. */
    cr_assert_float_eq(scenario->nodes[1].y_m, 111194.9, 0.1);
    cr_assert_float_eq(scenario->nodes[1].x_m, 100, 0.1);
}

Test(scenario_nodes, a_name_is_found_however_its_accent_is_saved)
{
    save_beside("sites.csv", "Name,Lat,Lon\nCafe\u0301,57.7,11.9\n");
    g_autoptr(Scenario) scenario = load_yaml("nodes: [{ file: sites.csv }]\n"
                                             "edit: [{ name: Caf\u00E9, height: 9 }]\n"
                                             "events: [{ at: 1h, nodes: Caf\u00E9, do: reboot }]",
                                             NULL);
    cr_assert(scenario->nodes[0].group->height_m == 9 && scenario->events->len == 1);
}
