/* How nodes get to know each other: NodeInfo and position, heard, asked for and answered
 * (NodeInfoModule.cpp, PositionModule.cpp, MeshService.cpp). */
#include "models/mesh/node_state.h"

#define ROLE_FIELD_BYTES 2 /* Left out for a CLIENT, whose number is 0. */

/* NodeInfoModule::allocReply: one throttle covers every NodeInfo that the node sends. */
static bool may_send_nodeinfo(MeshNode *node, bool is_urgent)
{
    const MeshFirmware *firmware = node->mesh->firmware;
    const int64_t since_us =
        node->mesh->now_us - node->broadcasts[MESH_TIMER_NODEINFO].last_sent_us;
    const int64_t throttle_us =
        is_urgent ? firmware->nodeinfo_short_throttle_us : firmware->nodeinfo_throttle_us;
    return node->config.traffic->background && since_us >= throttle_us &&
           node_channel_percent(node) < firmware->impolite_percent &&
           (is_urgent || since_us >= background_scaled_us(node, throttle_us));
}

static void send_nodeinfo(MeshNode *node, Outgoing *outgoing)
{
    outgoing->kind = TRAFFIC_NODEINFO;
    outgoing->payload_bytes =
        node->mesh->firmware->nodeinfo_bytes + (node->config.role->number ? ROLE_FIELD_BYTES : 0);
    node->broadcasts[MESH_TIMER_NODEINFO].last_sent_us = node->mesh->now_us;
    routing_originate(node, outgoing);
}

bool modules_send_nodeinfo(MeshNode *node, Outgoing outgoing, bool is_urgent)
{
    /* The previous one is cancelled even if the throttle then holds the new one back. */
    Broadcast *nodeinfo = &node->broadcasts[MESH_TIMER_NODEINFO];
    routing_cancel(node, nodeinfo->last_serial);
    if (!may_send_nodeinfo(node, is_urgent)) {
        return false;
    }
    outgoing.hop_limit = node->config.radio->hop_limit;
    outgoing.want_response &= !node->config.role->asks_no_replies;
    outgoing.priority = is_urgent ? PRIORITY_DEFAULT : PRIORITY_BACKGROUND;
    send_nodeinfo(node, &outgoing);
    nodeinfo->last_serial = node->mesh->last_serial;
    return true;
}

static Outgoing reply_to(const MeshNode *node, const Packet *request)
{
    return (Outgoing){ .to = request->message->from,
                       .trigger = request->message,
                       .is_reply = true,
                       .hop_limit = incoming_reply_hop_limit(node, request),
                       .priority = PRIORITY_RELIABLE };
}

static bool wants_reply_from(const MeshNode *node, const Message *message)
{
    return message->want_response &&
           (message->to == MESH_BROADCAST || message->to == node->config.number);
}

static bool read_nodeinfo(MeshNode *node, const Packet *packet)
{
    const Message *message = packet->message;
    const MeshFirmware *firmware = node->mesh->firmware;
    KnownNode *sender = node_db_find(&node->db, message->from);
    bool asked_lately = false;
    /* The firmware forgets at once the request of a node that is not yet in its database. */
    if (sender && message->want_response) {
        asked_lately =
            node->mesh->now_us - sender->asked_at_s * SECOND_US < firmware->nodeinfo_reply_pause_us;
        sender->asked_at_s = (int32_t)(node->mesh->now_us / SECOND_US);
    }
    sender = sender ? sender : node_db_enter(&node->db, message->from);
    if (sender) {
        node_db_set_user(&node->db, sender, message->from_key,
                         message->from_role - firmware->roles);
    }
    if (!wants_reply_from(node, message) || asked_lately || !may_send_nodeinfo(node, false)) {
        return false;
    }
    Outgoing reply = reply_to(node, packet);
    send_nodeinfo(node, &reply);
    return true;
}

static bool read_position(MeshNode *node, const Packet *packet)
{
    const MeshFirmware *firmware = node->mesh->firmware;
    if (packet->message->to != MESH_BROADCAST) {
        node_db_enter(&node->db, packet->message->from); /* A broadcast's sender is noted later. */
    }
    if (!wants_reply_from(node, packet->message) || !node->config.has_position ||
        !node->config.traffic->background ||
        (!node->config.role->cries_for_help &&
         node->mesh->now_us - node->position_reply_us < firmware->position_reply_pause_us)) {
        return false;
    }
    node->position_reply_us = node->mesh->now_us;
    Outgoing reply = reply_to(node, packet);
    reply.kind = TRAFFIC_POSITION;
    reply.payload_bytes = background_position_bytes(node);
    routing_originate(node, &reply);
    return true;
}

bool modules_read(MeshNode *node, const Packet *packet)
{
    switch (packet->message->kind) {
    case TRAFFIC_NODEINFO:
        return read_nodeinfo(node, packet);
    case TRAFFIC_POSITION:
        return read_position(node, packet);
    default:
        return false;
    }
}

void modules_note_sender(MeshNode *node, const Packet *packet)
{
    const Message *message = packet->message;
    KnownNode *sender = node_db_enter(&node->db, message->from);
    if (!sender) {
        return;
    }
    if (node->config.has_clock) {
        node_db_set_heard(&node->db, sender, node->mesh->now_us);
    }
    sender->hops_away = packet_hops_used(packet);
    sender->snr_db = (int8_t)packet->snr_db;

    if (!sender->key && !node_db_is_full(&node->db) && !node_is_infrastructure(node->config.role) &&
        sender->hops_away <= node->config.radio->hop_limit + 2 &&
        node_channel_percent(node) < node->mesh->firmware->polite_percent) {
        const Outgoing request = { .to = message->from, .trigger = message, .want_response = true };
        modules_send_nodeinfo(node, request, false);
    }
}
