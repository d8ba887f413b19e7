/* The transmit queue (MeshPacketQueue.cpp). Order: normal before late, then higher priority, then
 * relayed before own, then first in. It holds packets by value and does not count references. */
#ifndef MODELS_MESH_TX_QUEUE_H
#define MODELS_MESH_TX_QUEUE_H

#include "models/mesh/message.h"

#define TX_QUEUE_CAPACITY 16

typedef struct {
    uint32_t count;
    Packet packets[TX_QUEUE_CAPACITY]; /* The head is first. */
} TxQueue;

/* There must be room. */
void tx_queue_insert(TxQueue *queue, const Packet *packet);
/* `packet` points into the queue. */
Packet tx_queue_take(TxQueue *queue, const Packet *packet);
/* The packet that a full queue would drop for the newcomer, or NULL if it drops the newcomer. */
Packet *tx_queue_displaced_by(TxQueue *queue, const Packet *newcomer, int64_t now_us);

/* The first copy of a message, or NULL. */
static inline Packet *tx_queue_find(TxQueue *queue, PacketKey key)
{
    for (uint32_t i = 0; i < queue->count; i++) {
        if (message_key(queue->packets[i].message) == key) {
            return &queue->packets[i];
        }
    }
    return NULL;
}

#endif
