/* How nodes get to know each other (NodeInfoModule.cpp, PositionModule::allocReply,
 * MeshService::handleFromRadio, NodeDB.cpp). */
#include "tests/models/mesh_harness.h"

static Packet request(TrafficKind kind, uint32_t from, uint32_t to)
{
    const Packet packet = far_packet(kind, from, to);
    packet.message->want_response = true;
    return packet;
}

/* Whether, after the wait, it answers that node's request for its NodeInfo. */
static bool answers_after(Rig *rig, int64_t wait_us, uint32_t from)
{
    run_for(wait_us);
    const uint32_t before = queued(rig);
    hear(rig, request(TRAFFIC_NODEINFO, from, rig->number));
    return queued(rig) > before;
}

Story(mesh_modules, a_stranger_is_asked_who_it_is_and_those_who_overhear_learn_too)
{
    Rig *a = add_polite("CLIENT"), *b = add_polite("CLIENT"), *bystander = add("CLIENT_MUTE");
    join_in_line();
    start();
    send_module(a, MESH_BROADCAST, 20);
    run_for(MINUTE_US);
    cr_expect_eq(frame(b, TRAFFIC_NODEINFO, 0).bytes, 104);
    const Frame reply = frame(a, TRAFFIC_NODEINFO, 0);
    cr_expect_eq(reply.bytes, 107);
    cr_expect_eq(reply.packet.priority, 70);
    cr_expect_eq(reply.packet.hop_limit, 2);
    cr_expect_eq(reply.message->cause, TRAFFIC_MODULE);
    cr_expect(mesh_node_may_send_module(a->node, b->number));
    cr_expect(mesh_node_may_send_module(b->node, a->number));
    cr_expect(mesh_node_may_send_module(bystander->node, b->number));
    cr_expect_eq(mesh_node_last_heard_us(bystander->node, known(bystander, b->number)),
                 LONG_AGO_US);
    cr_expect_eq(node_db_count_keys(mesh_node_db(a->node)), 1);
}

Story(mesh_modules, a_stranger_is_not_asked_by_the_busy_the_full_the_distant_or_infrastructure)
{
    Rig *asking = add_polite("CLIENT"), *distant = add_polite("CLIENT");
    Rig *busy = add_polite("CLIENT"), *full = add_polite("CLIENT");
    add_polite("ROUTER");
    add_polite("ROUTER_LATE");
    Rig *last = add_polite("CLIENT_BASE");
    full->config.node_db_capacity = 2;
    start();
    hear_noise(asking, 24.9);
    hear_noise(busy, 25);
    for (Rig *rig = asking; rig <= last; rig++) {
        Packet packet = far_packet(TRAFFIC_TEXT, FAR_NODE, MESH_BROADCAST);
        packet.hop_limit = 0;
        packet.hop_start = rig == distant ? 6 : 5;
        hear(rig, packet);
        cr_expect_eq(queued(rig), rig == asking, "node %u", rig->id);
    }
}

Story(mesh_modules, one_throttle_of_10_minutes_scaled_covers_every_nodeinfo)
{
    Rig *a = add_polite("CLIENT");
    start();
    cr_expect(answers_after(a, 0, 0x3000));
    cr_expect_not(answers_after(a, 10 * MINUTE_US - 1, 0x3001));
    cr_expect(answers_after(a, 1, 0x3002));
    hear_far_nodes(a, TRAFFIC_NODEINFO, 0x3000, 99);
    cr_expect_not(answers_after(a, 59 * MINUTE_US, 0x3003));
    cr_expect(answers_after(a, 10 * SECOND_US, 0x3004), "600 s * 5.9152 is 59 min 9 s");
    run_for(HOUR_US);
    hear_noise(a, 40);
    cr_expect_not(answers_after(a, 0, 0x3005));
}

Story(mesh_modules, a_complaint_of_a_missing_key_shortens_the_throttle_until_one_is_answered)
{
    Rig *a = add_polite("CLIENT");
    start();
    cr_assert(answers_after(a, 0, FAR_NODE));
    for (uint32_t answered = 0; answered < 2; answered++) {
        run_for(answered ? MINUTE_US : 59 * SECOND_US);
        const Packet nak = far_packet(TRAFFIC_ACK, FAR_NODE, a->number);
        nak.message->request_id = 1000;
        nak.message->nak = NAK_UNKNOWN_KEY;
        hear(a, nak);
        cr_expect_eq(queued(a), answered);
        cr_expect_eq(answers_after(a, MINUTE_US, 0x3000 + answered), !answered);
    }
}

Story(mesh_modules, a_known_node_that_asked_anyone_in_the_past_12_hours_gets_no_answer)
{
    Rig *a = add_polite("CLIENT_MUTE");
    start();
    cr_expect(answers_after(a, 0, FAR_NODE));
    cr_expect(answers_after(a, HOUR_US, FAR_NODE), "a stranger's request is not remembered");
    cr_expect_not(answers_after(a, 11 * HOUR_US, FAR_NODE));
    run_for(11 * HOUR_US);
    hear(a, request(TRAFFIC_NODEINFO, FAR_NODE, OTHER_FAR_NODE));
    cr_expect_not(answers_after(a, 11 * HOUR_US, FAR_NODE));
    cr_expect(answers_after(a, 12 * HOUR_US, FAR_NODE));
    run_for(HOUR_US);
    reboot(a);
    cr_expect(answers_after(a, 0, FAR_NODE));
}

Story(mesh_modules, a_reply_to_a_broadcast_waits_for_the_timer_that_the_relay_started)
{
    Rig *a = add_polite("CLIENT");
    start();
    hear(a, request(TRAFFIC_NODEINFO, FAR_NODE, MESH_BROADCAST));
    cr_expect_eq(queued(a), 2);
    cr_expect_geq(a->timers_us[MESH_TIMER_TRANSMIT], 16 * SLOT_US);
}

Story(mesh_modules, a_position_is_given_every_3_minutes_at_most_and_refused_if_there_is_none)
{
    Rig *a = add_polite("CLIENT_MUTE"), *nowhere = add_polite("CLIENT_MUTE");
    nowhere->config.has_position = false;
    start();
    for (int minute = 0; minute <= 3; minute++) {
        hear(a, request(TRAFFIC_POSITION, FAR_NODE, MESH_BROADCAST));
        hear(nowhere, request(TRAFFIC_POSITION, FAR_NODE, MESH_BROADCAST));
        run_for(MINUTE_US);
    }
    cr_expect_eq(sent(a, TRAFFIC_POSITION), 2);
    cr_expect_eq(sent(a, TRAFFIC_ACK), 0);
    cr_expect_eq(sent(nowhere, TRAFFIC_ACK), 4);
    cr_expect_eq(frame(nowhere, TRAFFIC_ACK, 0).message->nak, NAK_NO_RESPONSE);
}

Story(mesh_modules, of_packets_for_others_only_nodeinfo_and_positions_make_an_entry)
{
    Rig *a = add("CLIENT");
    start();
    hear(a, far_packet(TRAFFIC_ACK, FAR_NODE, OTHER_FAR_NODE));
    cr_expect_null(known(a, FAR_NODE));
    hear(a, far_packet(TRAFFIC_POSITION, FAR_NODE, OTHER_FAR_NODE));
    cr_expect_not_null(known(a, FAR_NODE));
    cr_expect_eq(mesh_node_online_count(a->node), 1);
}

Story(mesh_modules, a_full_database_gives_up_the_keyless_first_and_then_the_longest_unheard)
{
    Rig *a = add("CLIENT");
    a->config.node_db_capacity = 4;
    start();
    const TrafficKind kinds[] = { TRAFFIC_NODEINFO, TRAFFIC_NODEINFO, TRAFFIC_TEXT,
                                  TRAFFIC_NODEINFO, TRAFFIC_TEXT };
    for (uint32_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        cr_expect_eq(known(a, 0x3000) != NULL, i > 0);
        hear_far_nodes(a, kinds[i], 0x3000 + i, 1);
        run_for(SECOND_US);
    }
    cr_expect(!known(a, 0x3000) && !known(a, 0x3002));
    cr_expect_eq(send_module(a, 0x3000, 20), LOSS_NO_KEY_AT_SENDER);

    reboot(a);
    cr_expect(known(a, 0x3001) && known(a, 0x3003));
    cr_expect_null(known(a, 0x3004), "NodeDB::cleanupMeshDB");
}

Story(mesh_modules, online_is_heard_in_the_past_2_hours_or_without_a_clock_booted_in_them)
{
    Rig *a = add("CLIENT"), *clockless = add("CLIENT");
    clockless->config.has_clock = false;
    start();
    run_for(HOUR_US);
    hear_far_nodes(a, TRAFFIC_TEXT, 0x3000, 5);
    hear_far_nodes(clockless, TRAFFIC_TEXT, 0x3000, 5);
    cr_expect_eq(mesh_node_online_count(clockless->node), 6);
    cr_expect_lt(mesh_node_last_heard_us(clockless->node, known(clockless, 0x3000)), MINUTE_US);
    run_for(2 * HOUR_US - SECOND_US);
    cr_expect_eq(mesh_node_online_count(a->node), 6);
    cr_expect_eq(mesh_node_online_count(clockless->node), 0);
    run_for(SECOND_US);
    cr_expect_eq(mesh_node_online_count(a->node), 1);
}
