#include "models/mesh/message.h"

#define BITFIELD_BYTES 2

uint32_t message_data_bytes(const Message *message)
{
    const uint32_t port_bytes = message->kind == TRAFFIC_MODULE ? 3 : 2;
    const uint32_t payload = message->payload_bytes;
    const uint32_t payload_bytes = payload == 0 ? 0 : payload + (payload < 128 ? 2 : 3);
    return port_bytes + payload_bytes + (message->want_response ? 2 : 0) +
           (message->request ? 5 : 0);
}

uint32_t message_frame_bytes(const Message *message, const MeshFirmware *firmware)
{
    return MESH_HEADER_BYTES + message_data_bytes(message) + BITFIELD_BYTES +
           (message->to_key ? firmware->pki_bytes : 0);
}
