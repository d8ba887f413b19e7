#include "wire.h"

#include <pb_decode.h>
#include <pb_encode.h>

#include "governor.h"

_Static_assert(nara_Message_size <= NARA_PAYLOAD_MAX_BYTES, "every message must fit in a packet");

const char *const nara_message_names[MESSAGE_COUNT] = {
    [MESSAGE_HELLO] = "hello",
    [MESSAGE_INVITE] = "invite",
    [MESSAGE_ACCEPT] = "accept",
    [MESSAGE_TURN] = "turn",
    [MESSAGE_REJECT] = "reject",
    [MESSAGE_ABORT] = "abort",
    [MESSAGE_HELLO_ANSWER] = "hello_answer",
};

bool nara_send(Nara *nara, uint32_t to, uint8_t hop_limit, const nara_Message *message)
{
    uint8_t payload[nara_Message_size];
    pb_ostream_t stream = pb_ostream_from_buffer(payload, sizeof payload);

    if (!nara_governor_allows_sending(nara) || !pb_encode(&stream, nara_Message_fields, message)) {
        return false;
    }
    bool is_answer = message->type == nara_Type_HELLO && to != NARA_BROADCAST;
    const NaraPacket packet = {
        .to = to,
        .payload = payload,
        .payload_bytes = stream.bytes_written,
        .hop_limit = hop_limit,
        .message = is_answer ? MESSAGE_HELLO_ANSWER : (uint8_t)message->type,
    };
    if (!nara->platform->send(nara->platform->context, &packet)) {
        return false;
    }
    nara_governor_charge(nara, &packet);
    return true;
}

bool nara_decode(const NaraPacket *packet, nara_Message *message)
{
    pb_istream_t stream = pb_istream_from_buffer(packet->payload, packet->payload_bytes);

    return pb_decode(&stream, nara_Message_fields, message);
}
