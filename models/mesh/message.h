/* A message, which every copy on the air shares, and a packet, which is one copy with its header.
 * Payloads are only counted, except the game's, whose bytes are carried. No cipher is run. */
#ifndef MODELS_MESH_MESSAGE_H
#define MODELS_MESH_MESSAGE_H

#include "models/mesh/firmware.h"
#include "models/mesh/traffic_kind.h"

#define MESH_BROADCAST 0xFFFFFFFFU
#define MESH_HEADER_BYTES 16
#define MESH_HOPS_MAX 7
#define NO_NEXT_HOP 0

typedef enum {
    PRIORITY_UNSET = 0,
    PRIORITY_BACKGROUND = 10,
    PRIORITY_DEFAULT = 64,
    PRIORITY_RELIABLE = 70,
    PRIORITY_RESPONSE = 80,
    PRIORITY_HIGH = 100,
    PRIORITY_ACK = 120,
} Priority;

typedef enum { NAK_NONE, NAK_NO_CHANNEL, NAK_UNKNOWN_KEY, NAK_NO_RESPONSE } Nak;

typedef struct {
    uint32_t references;
    uint32_t serial;  /* Counts up from 1 across the mesh, and stands for (sender, packet id). */
    uint32_t request; /* The serial of what it answers, or 0. */
    uint32_t from;
    uint32_t to;
    uint32_t channel; /* Equal for nodes that share a name and key; 0 is the default channel. */
    /* A key pair is known by its generation, from 1. A NodeInfo announces `from_key`. */
    uint16_t from_key;
    uint16_t to_key; /* Non-zero if it is encrypted for the destination alone. */
    TrafficKind kind;
    TrafficKind cause;
    Nak nak;
    bool want_response;
    bool is_written; /* By a person. */
    uint8_t game_message;
    uint8_t payload_bytes;
    const MeshRole *from_role;
    uint64_t random_key; /* Decides its delays and fading, so that a twin run repeats them. */
    uint8_t payload[];
} Message;

typedef struct {
    Message *message;
    int64_t late_us; /* If is_late, it waits until then. */
    float snr_db;    /* At which a relay heard it. */
    uint16_t draws;  /* Delays drawn for it so far at this node. */
    uint8_t attempt; /* Retries so far, at any node on its way. */
    uint8_t hop_limit;
    uint8_t hop_start;
    uint8_t next_hop;
    uint8_t relay_node;
    uint8_t priority;
    bool want_ack;
    bool is_own;
    bool is_late;
} Packet;

static inline uint8_t mesh_short_id(uint32_t node_number)
{
    return (uint8_t)node_number ? (uint8_t)node_number : 0xFF;
}

static inline uint8_t packet_hops_used(const Packet *packet)
{
    return packet->hop_start - packet->hop_limit;
}

/* The Data protobuf, without the bitfield that is added when it is sent. */
uint32_t message_data_bytes(const Message *message);
/* On the air, header included. It may be too large to send. */
uint32_t message_frame_bytes(const Message *message, const MeshFirmware *firmware);

#endif
