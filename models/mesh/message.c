#include "models/mesh/message.h"

#define BITFIELD_BYTES 2

TrafficKind port_traffic_kind(uint16_t port)
{
    switch (port) {
    case PORT_TEXT:
        return TRAFFIC_TEXT;
    case PORT_POSITION:
    case PORT_TAK:
    case PORT_TAK_2:
        return TRAFFIC_POSITION;
    case PORT_NODEINFO:
        return TRAFFIC_NODEINFO;
    case PORT_ROUTING:
        return TRAFFIC_ACK;
    case PORT_TELEMETRY:
        return TRAFFIC_TELEMETRY;
    case PORT_NEIGHBORINFO:
        return TRAFFIC_NEIGHBORINFO;
    default:
        return TRAFFIC_MODULE;
    }
}

uint32_t message_data_bytes(const Message *message)
{
    const uint32_t port_bytes = message->port < 128 ? 2 : 3;
    const uint32_t payload = message->payload_bytes;
    const uint32_t payload_bytes = payload == 0 ? 0 : payload + (payload < 128 ? 2 : 3);
    return port_bytes + payload_bytes + (message->want_response ? 2 : 0) +
           (message->request_id ? 5 : 0);
}

uint32_t message_frame_bytes(const Message *message)
{
    return MESH_HEADER_BYTES + message_data_bytes(message) + BITFIELD_BYTES +
           (message->to_key ? MESH_PKI_BYTES : 0) + message->other_bytes;
}
