/* Next hops, acknowledgements and retries (NextHopRouter.cpp, ReliableRouter.cpp,
 * RoutingModule::getHopLimitForResponse, RadioInterface::getRetransmissionMsec). */
#include "tests/models/mesh_harness.h"

static int64_t timeout_ms(const Rig *rig)
{
    cr_assert_geq(rig->node->pending_count, 1);
    return (rig->node->pending[0].due_us - now_us()) / MILLISECOND_US;
}

static Packet keyed_for(uint32_t to, uint8_t next_hop)
{
    Packet packet = far_packet(TRAFFIC_MODULE, FAR_NODE, to);
    packet.message->to_key = 1;
    packet.next_hop = next_hop;
    return packet;
}

Story(mesh_direct, an_ack_teaches_the_way_and_then_only_the_named_node_relays)
{
    Rig *a = add("CLIENT"), *b = add("CLIENT"), *c = add("CLIENT"), *bystander = add("CLIENT");
    join(a, b);
    join(b, c);
    start_acquainted();
    send_module(a, c->number, 20);
    run_for(MINUTE_US);
    cr_expect_eq(known(a, c->number)->next_hop, 0, "what draws no answer teaches nothing");

    mesh_node_send_text(a->node, c->number);
    run_for(MINUTE_US);
    cr_expect_eq(known(a, c->number)->next_hop, b->id);
    cr_expect_eq(known(b, c->number)->next_hop, c->id);

    join(a, bystander);
    send_module(a, c->number, 20);
    run_for(MINUTE_US);
    cr_expect_eq(frame(a, TRAFFIC_MODULE, 1).packet.next_hop, b->id);
    cr_expect_eq(frame(b, TRAFFIC_MODULE, 1).packet.next_hop, c->id);
    cr_expect_eq(bystander->losses[LOSS_NOT_NEXT_HOP], 1);
    cr_expect_eq(sent(a, TRAFFIC_MODULE) + sent(b, TRAFFIC_MODULE), 4, "neither retries");
    cr_expect_eq(frame(c, TRAFFIC_ACK, sent(c, TRAFFIC_ACK) - 1).packet.hop_start, 0);
    cr_expect_eq(known(b, c->number)->next_hop, 0, "such an ACK hides who sent it");
}

Story(mesh_direct, a_reply_through_a_node_that_did_not_relay_the_request_teaches_nothing)
{
    Rig *a = add("CLIENT"), *b = add("CLIENT");
    start_acquainted();
    send_module(a, b->number, 20);
    run_for(MINUTE_US);
    const Frame request = frame(a, TRAFFIC_MODULE, 0);
    hear(a, relayed(request.packet, 0x60));
    hear(a, relayed(relayed(request.packet, 0x60), 0x61)); /* Too far on to be recorded. */
    hear(a, relayed(far_ack(request.message), 0x61));
    hear(a, far_ack(request.message));
    cr_expect_eq(known(a, b->number)->next_hop, 0);
    hear(a, relayed(far_ack(request.message), 0x60));
    cr_expect_eq(known(a, b->number)->next_hop, 0x60);
}

Story(mesh_direct, a_flooded_packet_stays_flooded_whatever_the_relay_knows)
{
    Rig *a = add("CLIENT"), *b = add("CLIENT");
    start_acquainted();
    known(a, b->number)->next_hop = 0x60;
    hear(a, keyed_for(b->number, NO_NEXT_HOP));
    run_for(MINUTE_US);
    cr_expect_eq(sent(a, TRAFFIC_MODULE), 1);
    cr_expect_eq(frame(a, TRAFFIC_MODULE, 0).packet.next_hop, 0);
}

Story(mesh_direct, a_silent_next_hop_costs_one_timeout_and_a_flood_which_bystanders_relay)
{
    Rig *a = add("CLIENT"), *bystander = add("CLIENT"), *b = add("CLIENT");
    join_in_line();
    start_acquainted();
    known(a, b->number)->next_hop = 0x60;
    send_module(a, b->number, 20);
    cr_expect_eq(timeout_ms(a), 7186, "2 * 559 + (8 + 48) * 28 + 4500");
    run_for(MINUTE_US);
    cr_expect_eq(sent(a, TRAFFIC_MODULE), 2);
    cr_expect_eq(frame(a, TRAFFIC_MODULE, 1).packet.next_hop, 0);
    cr_expect_eq((frame(a, TRAFFIC_MODULE, 1).start_us - 7186000) % SLOT_US, 0);
    cr_expect_eq(known(a, b->number)->next_hop, 0);
    cr_expect_eq(sent(bystander, TRAFFIC_MODULE), 1);
    cr_expect_eq(b->delivered[TRAFFIC_MODULE], 1);
}

Story(mesh_direct, a_relays_retry_is_a_plain_duplicate_to_those_who_heard_its_first_copy)
{
    Rig *relay = add("CLIENT"), *bystander = add("CLIENT"), *b = add("CLIENT");
    join(relay, bystander);
    start_acquainted();
    known(relay, b->number)->next_hop = 0x60;
    hear(relay, keyed_for(b->number, relay->id));
    cr_expect_eq(timeout_ms(relay), 2 * 763 + 56 * 28 + 4500, "55 + 16 bytes take 763 ms");
    run_for(MINUTE_US);
    cr_expect_eq(sent(relay, TRAFFIC_MODULE), 2);
    cr_expect_eq(sent(bystander, TRAFFIC_MODULE), 0);
}

Story(mesh_direct, a_relay_on_its_last_hop_does_not_retry)
{
    Rig *relay = add("CLIENT"), *b = add("CLIENT");
    start_acquainted();
    known(relay, b->number)->next_hop = b->id;
    hear(relay, relayed(relayed(keyed_for(b->number, relay->id), 0x60), 0x61));
    run_for(MINUTE_US);
    cr_expect_eq(sent(relay, TRAFFIC_MODULE), 1);
}

Story(mesh_direct, a_named_destination_acks_unasked_unless_the_packet_is_on_its_last_hop)
{
    Rig *a = add("CLIENT");
    start();
    Packet last = keyed_for(a->number, a->id);
    last.hop_limit = 0;
    hear(a, last);
    hear(a, keyed_for(a->number, NO_NEXT_HOP));
    cr_expect_eq(queued(a), 0);
    hear(a, keyed_for(a->number, a->id));
    cr_expect_eq(queued(a), 1);
}

Story(mesh_direct, a_next_hop_with_the_nodes_own_short_id_is_not_named)
{
    Rig *a = add("CLIENT"), *b = add("CLIENT");
    start_acquainted();
    known(a, b->number)->next_hop = a->id;
    send_module(a, b->number, 20);
    run_for(MINUTE_US);
    cr_expect_eq(frame(a, TRAFFIC_MODULE, 0).packet.next_hop, 0);
}

Story(mesh_direct, the_named_node_keeps_its_relay_on_a_duplicate_unless_it_named_one_in_turn)
{
    Rig *flooding = add("CLIENT"), *naming = add("CLIENT"), *b = add("CLIENT");
    start_acquainted();
    known(naming, b->number)->next_hop = b->id;
    for (Rig *rig = flooding; rig <= naming; rig++) {
        const Packet packet = keyed_for(b->number, rig->id);
        hear(rig, packet);
        hear(rig, relayed(packet, 0x60));
    }
    run_for(MINUTE_US);
    cr_expect_eq(sent(flooding, TRAFFIC_MODULE), 1);
    cr_expect_eq(sent(naming, TRAFFIC_MODULE), 0, "stopRetransmission takes it for a retry");
}

Story(mesh_direct, a_bystander_relays_the_fallback_of_a_relayer_that_it_has_on_record)
{
    Rig *a = add("CLIENT");
    start();
    /* It gets a record of relayers by relaying a repeat, and leaves that record by cancelling. */
    Packet packet = keyed_for(OTHER_FAR_NODE, 0x70);
    hear(a, packet);
    packet.next_hop = NO_NEXT_HOP;
    hear(a, packet);
    hear(a, relayed(packet, 0x60));
    cr_assert_eq(a->losses[LOSS_CANCELLED], 1);
    hear(a, relayed(packet, 0x61));
    cr_expect_eq(queued(a), 0);
    hear(a, relayed(packet, 0x60));
    cr_expect_eq(queued(a), 1);
}

Story(mesh_direct, an_unanswered_text_is_sent_three_times_and_the_last_is_flooded)
{
    Rig *a = add("CLIENT"), *b = add("CLIENT");
    start_acquainted();
    known(a, b->number)->next_hop = 0x60;
    mesh_node_send_text(a->node, b->number);
    run_for(HOUR_US);
    cr_assert_eq(sent(a, TRAFFIC_TEXT), 3);
    for (int i = 0; i < 3; i++) {
        const Frame attempt = frame(a, TRAFFIC_TEXT, i);
        cr_expect_eq(attempt.packet.next_hop, i < 2 ? 0x60 : 0);
        cr_expect_eq(attempt.message->id, frame(a, TRAFFIC_TEXT, 0).message->id);
        cr_expect_eq(attempt.start_us / (7186 * MILLISECOND_US), i);
    }
    cr_expect_eq(known(a, b->number)->next_hop, 0);
}

Story(mesh_direct, a_broadcast_is_retried_until_a_relay_is_heard_but_asks_nobody_for_an_ack)
{
    Rig *a = add("CLIENT"), *b = add("CLIENT");
    a->traffic.broadcast_ack = true;
    start();
    mesh_node_send_text(a->node, MESH_BROADCAST);
    run_for(MINUTE_US);
    cr_expect_eq(sent(a, TRAFFIC_TEXT), 3);
    cr_expect_not(frame(a, TRAFFIC_TEXT, 0).packet.want_ack);
    join(a, b);
    mesh_node_send_text(a->node, MESH_BROADCAST);
    run_for(MINUTE_US);
    cr_expect_eq(sent(a, TRAFFIC_TEXT), 4);
    cr_expect_eq(sent(b, TRAFFIC_ACK), 0);
}

Story(mesh_direct, hearing_any_relay_ends_the_retries_though_nothing_arrived)
{
    Rig *a = add("CLIENT"), *b = add("CLIENT"), *absent = add("CLIENT");
    join(a, b);
    start_acquainted();
    mesh_node_send_text(a->node, absent->number);
    run_for(MINUTE_US);
    cr_expect_eq(sent(a, TRAFFIC_TEXT), 1);
}

Story(mesh_direct, a_timeout_grows_with_utilization_and_is_pushed_back_by_other_packets)
{
    Rig *a = add("CLIENT"), *b = add("CLIENT");
    start_acquainted();
    hear_noise(a, 20);
    mesh_node_send_text(a->node, b->number);
    const int64_t first_ms = 7186 + 8 * 28;
    cr_expect_eq(timeout_ms(a), first_ms);
    hear_noise(a, 1);
    cr_expect_eq(timeout_ms(a), first_ms, "a failed frame does not count");
    const Packet packet = far_packet(TRAFFIC_TEXT, FAR_NODE, MESH_BROADCAST);
    mesh_node_received(a->node, &packet, 0, 300);
    cr_expect_eq(timeout_ms(a), first_ms + 300, "nor does the relay that it queues");
    send_module(a, MESH_BROADCAST, 20);
    cr_expect_eq(timeout_ms(a), first_ms + 300 + 559);
}

Story(mesh_direct, the_ack_of_a_text_is_itself_acknowledged_with_hop_limit_0)
{
    Rig *a = add("CLIENT"), *b = add("CLIENT");
    join(a, b);
    start_acquainted();
    mesh_node_send_text(a->node, b->number);
    run_for(MINUTE_US);
    cr_expect_eq(sent(a, TRAFFIC_TEXT) + sent(a, TRAFFIC_ACK) + sent(b, TRAFFIC_ACK), 3);
    const Frame ack = frame(b, TRAFFIC_ACK, 0);
    cr_expect_eq(ack.bytes, 29);
    cr_expect(ack.packet.want_ack);
    cr_expect_eq(ack.message->cause, TRAFFIC_TEXT);
    cr_expect_eq(frame(a, TRAFFIC_ACK, 0).packet.hop_limit, 0);
    cr_expect_not(frame(a, TRAFFIC_ACK, 0).packet.want_ack);

    Packet from_afar = relayed(far_ack(frame(a, TRAFFIC_TEXT, 0).message), 0x60);
    from_afar.want_ack = true;
    hear(a, from_afar);
    cr_expect_eq(queued(a), 0, "its sender has heard the relay");
}

Story(mesh_direct, an_acks_hop_limit_follows_the_hops_that_the_request_used)
{
    Rig *a = add("CLIENT");
    start();
    const struct {
        uint8_t hop_start, used, hop_limit;
    } cases[] = {
        { 3, 0, 2 }, { 3, 1, 3 }, { 3, 3, 3 }, { 7, 5, 5 }, { 0, 0, 0 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Packet request = far_packet(TRAFFIC_POSITION, FAR_NODE, a->number);
        request.want_ack = true;
        request.hop_start = cases[i].hop_start;
        request.hop_limit = cases[i].hop_start - cases[i].used;
        hear(a, request);
        run_for(MINUTE_US);
        cr_expect_eq(frame(a, TRAFFIC_ACK, i).packet.hop_limit, cases[i].hop_limit);
        cr_expect_not(frame(a, TRAFFIC_ACK, i).packet.want_ack);
    }
}

Story(mesh_direct, the_destination_acks_a_repeat_again_with_hop_limit_0)
{
    Rig *a = add("CLIENT");
    start();
    Packet request = far_packet(TRAFFIC_POSITION, FAR_NODE, a->number);
    request.want_ack = true;
    hear(a, request);
    hear(a, relayed(request, 0x60));
    hear(a, request);
    run_for(MINUTE_US);
    cr_expect_eq(sent(a, TRAFFIC_ACK), 2);
    cr_expect_eq(frame(a, TRAFFIC_ACK, 1).packet.hop_limit, 0);
    cr_expect_eq(sent(a, TRAFFIC_POSITION), 0);
}
