/* FloodingRouter.cpp, NextHopRouter::perhapsRebroadcast and Router::shouldDecrementHopLimit. */
#include "tests/models/mesh_harness.h"

static Packet far_text(void)
{
    return far_packet(TRAFFIC_TEXT, FAR_NODE, MESH_BROADCAST);
}

Story(mesh_flooding, hop_limit_3_makes_a_chain_of_4_transmissions)
{
    Rig *line[6];
    for (int i = 0; i < 6; i++) {
        line[i] = add("CLIENT");
    }
    join_in_line();
    start();
    mesh_node_send_text(line[0]->node, MESH_BROADCAST);
    run_for(MINUTE_US);
    for (int i = 0; i < 6; i++) {
        cr_expect_eq(sent(line[i], TRAFFIC_TEXT), i < 4);
        cr_expect_eq(line[i]->delivered[TRAFFIC_TEXT], i >= 1 && i <= 4);
    }
    cr_expect_eq(frame(line[3], TRAFFIC_TEXT, 0).packet.hop_limit, 0);
    cr_expect_eq(line[4]->losses[LOSS_HOP_LIMIT], 1);
    cr_expect_eq(known(line[4], line[0]->number)->hops_away, 3);
}

Story(mesh_flooding, one_duplicate_cancels_keeps_or_delays_a_relay_by_role)
{
    const uint32_t favourite = FAR_NODE;
    Rig *client = add("CLIENT"), *router = add("ROUTER"), *late = add("ROUTER_LATE");
    Rig *base = add("CLIENT_BASE"), *fond_base = add("CLIENT_BASE");
    fond_base->config.favourites = &favourite;
    fond_base->config.favourite_count = 1;
    start();
    const Packet packet = far_text();
    for (Rig *rig = client; rig <= fond_base; rig++) {
        hear(rig, packet);
        hear(rig, relayed(packet, 0x60));
        cr_expect_eq(rig->delivered[TRAFFIC_TEXT], 1);
    }
    hear(fond_base, far_packet(TRAFFIC_NODEINFO, OTHER_FAR_NODE, FAR_NODE));
    run_for(MINUTE_US);
    cr_expect_eq(client->losses[LOSS_CANCELLED], 1);
    cr_expect_eq(sent(client, TRAFFIC_TEXT) + sent(base, TRAFFIC_TEXT), 0);
    cr_expect_lt(frame(router, TRAFFIC_TEXT, 0).start_us, 12 * SLOT_US);
    cr_expect_eq(frame(late, TRAFFIC_TEXT, 0).start_us, 80 * SLOT_US);
    cr_expect_gt(frame(fond_base, TRAFFIC_TEXT, 0).start_us,
                 frame(fond_base, TRAFFIC_NODEINFO, 0).start_us, "a late one lets any other pass");
}

Story(mesh_flooding, a_copy_with_more_hops_left_replaces_a_queued_relay_but_not_a_sent_one)
{
    Rig *a = add("CLIENT"), *b = add("CLIENT");
    start();
    const Packet near = relayed(far_text(), 0x60);
    hear(a, relayed(near, 0x61));
    hear(b, relayed(near, 0x61));
    hear(a, near);
    run_for(MINUTE_US);
    hear(b, near);
    run_for(MINUTE_US);
    cr_expect_eq(sent(a, TRAFFIC_TEXT), 1);
    cr_expect_eq(frame(a, TRAFFIC_TEXT, 0).packet.hop_limit, 1);
    cr_expect_eq(sent(b, TRAFFIC_TEXT), 1);
}

Story(mesh_flooding, the_originators_repeat_is_relayed_again_unless_a_copy_is_queued)
{
    Rig *a = add("CLIENT");
    start();
    const Packet packet = far_text();
    hear(a, packet);
    hear(a, packet);
    run_for(MINUTE_US);
    cr_expect_eq(sent(a, TRAFFIC_TEXT), 1);
    hear(a, packet);
    run_for(MINUTE_US);
    cr_expect_eq(sent(a, TRAFFIC_TEXT), 2);
    cr_expect_eq(a->delivered[TRAFFIC_TEXT], 1);
}

Story(mesh_flooding, an_overheard_ack_cancels_the_relay_of_its_request_even_at_a_router)
{
    Rig *router = add("ROUTER");
    start();
    const Packet request = far_packet(TRAFFIC_NODEINFO, FAR_NODE, OTHER_FAR_NODE);
    hear(router, request);
    hear(router, far_ack(request.message));
    run_for(MINUTE_US);
    cr_expect_eq(sent(router, TRAFFIC_NODEINFO), 0);
    cr_expect_eq(sent(router, TRAFFIC_ACK), 1);
}

Story(mesh_flooding, the_history_holds_twice_the_database_or_100_and_never_expires)
{
    Rig *rigs[] = { add("CLIENT_MUTE"), add("CLIENT_MUTE") };
    const uint32_t capacities[] = { 160, 100 };
    rigs[0]->config.node_db_capacity = 80;
    rigs[1]->config.node_db_capacity = 10;
    start();
    for (int i = 0; i < 2; i++) {
        const Packet packet = far_packet(TRAFFIC_MODULE, FAR_NODE, MESH_BROADCAST);
        hear(rigs[i], packet);
        hear_far_nodes(rigs[i], TRAFFIC_TELEMETRY, 0x3000, capacities[i] - 1);
        run_for(DAY_US);
        hear(rigs[i], packet);
        cr_expect_eq(rigs[i]->delivered[TRAFFIC_MODULE], 1);
        hear_far_nodes(rigs[i], TRAFFIC_TELEMETRY, 0x3000, capacities[i]);
        hear(rigs[i], packet);
        cr_expect_eq(rigs[i]->delivered[TRAFFIC_MODULE], 2);
    }
}

Story(mesh_flooding, the_last_50_texts_are_known_even_when_the_history_has_lost_them)
{
    Rig *a = add("CLIENT_MUTE");
    start();
    const Packet packet = far_text();
    hear(a, packet);
    for (int newer = 49; newer <= 50; newer++) {
        hear_far_nodes(a, TRAFFIC_TEXT, 0x3000, newer == 49 ? 49 : 1);
        hear_far_nodes(a, TRAFFIC_TELEMETRY, 0x3000, 200);
        hear(a, packet);
        cr_expect_eq(a->delivered[TRAFFIC_TEXT], 1 + newer + (newer == 50));
    }
}

Story(mesh_flooding, a_hop_from_a_favourite_router_is_free_unless_it_is_the_first)
{
    Rig *router = add("ROUTER"), *client = add("CLIENT");
    Rig *mast = add("ROUTER_LATE"), *friend = add("CLIENT"), *other_mast = add("ROUTER");
    const uint32_t favourites[] = { mast->number, friend->number };
    router->config.favourites = client->config.favourites = favourites;
    router->config.favourite_count = client->config.favourite_count = 2;
    start_acquainted();
    const struct {
        Rig *rig;
        Packet packet;
        uint8_t hop_limit;
    } cases[] = {
        { router, relayed(far_text(), mast->id), 2 },
        { router, relayed(far_text(), friend->id), 1 },
        { router, relayed(far_text(), other_mast->id), 1 },
        { client, relayed(far_text(), mast->id), 1 },
        { router, far_packet(TRAFFIC_TEXT, mast->number, MESH_BROADCAST), 2 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        hear(cases[i].rig, cases[i].packet);
        cr_expect_eq(cases[i].rig->node->queue.packets[0].hop_limit, cases[i].hop_limit, "%zu", i);
        run_for(MINUTE_US);
    }
}

Story(mesh_flooding, power_off_loses_the_queue_the_retries_and_the_history)
{
    Rig *a = add("CLIENT"), *b = add("CLIENT");
    start_acquainted();
    const Packet packet = far_text();
    hear(a, packet);
    mesh_node_send_text(a->node, b->number);
    mesh_node_power_off(a->node);
    mesh_node_send_text(a->node, MESH_BROADCAST);
    cr_expect_eq(a->losses[LOSS_NODE_OFF], 3);
    mesh_node_boot(a->node);
    run_for(MINUTE_US);
    cr_expect_eq(sent(a, TRAFFIC_TEXT), 0);
    hear(a, packet);
    run_for(MINUTE_US);
    cr_expect_eq(a->delivered[TRAFFIC_TEXT], 2);
    cr_expect_eq(sent(a, TRAFFIC_TEXT), 1);
}

/* finish() and the sanitizers judge the lifetimes, and the harness the timers. */
Story(mesh_flooding, every_message_ends_once_through_overload_resets_and_power_cuts)
{
    const char *roles[] = { "CLIENT", "ROUTER",        "ROUTER_LATE",    "CLIENT_BASE",
                            "SENSOR", "CLIENT_HIDDEN", "LOST_AND_FOUND", "TRACKER" };
    Rig *rigs[RIGS_MAX];
    for (int i = 0; i < RIGS_MAX; i++) {
        rigs[i] = add_chatty(roles[i]);
        rigs[i]->config.node_db_capacity = 4 + i;
        rigs[i]->config.has_position = i != 3;
        rigs[i]->radio.region = region_named(i % 2 ? "UA_868" : "US");
        if (i > 0) {
            join(rigs[i], rigs[i / 2]);
        }
    }
    start_acquainted();
    Random random = { .key = 3 };
    for (int i = 0; i < 20000; i++) {
        const uint32_t index = random_below(&random, RIGS_MAX);
        Rig *rig = rigs[index];
        const uint32_t to = rigs[(index + 1 + random_below(&random, 7)) % RIGS_MAX]->number;
        const uint32_t choice = random_below(&random, 400);
        if (choice == 0) {
            mesh_node_power_off(rig->node);
            mesh_node_factory_reset(rig->node);
        } else if (choice < 4) {
            mesh_node_power_off(rig->node);
        } else if (!rig->node->is_on && choice < 100) {
            mesh_node_boot(rig->node);
        } else if (choice % 2) {
            mesh_node_send_text(rig->node, choice % 3 ? to : MESH_BROADCAST);
        } else {
            send_module(rig, choice % 3 ? to : MESH_BROADCAST, 40);
        }
        run_for(random_below(&random, i % 1000 < 500 ? 5 * SECOND_US : SECOND_US / 5));
    }
    cr_expect_gt(rigs[0]->losses[LOSS_QUEUE_FULL], 0);
    cr_expect_gt(rigs[1]->losses[LOSS_DUTY_CYCLE], 0);
    cr_expect_gt(rigs[2]->losses[LOSS_NODE_OFF], 0);
}
