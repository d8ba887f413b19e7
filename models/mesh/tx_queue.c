#include "models/mesh/tx_queue.h"

#include <glib.h>

static bool goes_before(const Packet *a, const Packet *b)
{
    if (a->is_late != b->is_late) {
        return b->is_late;
    }
    return a->priority != b->priority ? a->priority > b->priority : !a->is_own && b->is_own;
}

void tx_queue_insert(TxQueue *queue, const Packet *packet)
{
    g_assert(queue->count < TX_QUEUE_CAPACITY);
    uint32_t place = queue->count++;
    for (; place > 0 && goes_before(packet, &queue->packets[place - 1]); place--) {
        queue->packets[place] = queue->packets[place - 1];
    }
    queue->packets[place] = *packet;
}

Packet tx_queue_take(TxQueue *queue, const Packet *packet)
{
    const Packet taken = *packet;
    queue->count--;
    for (size_t place = packet - queue->packets; place < queue->count; place++) {
        queue->packets[place] = queue->packets[place + 1];
    }
    return taken;
}

Packet *tx_queue_displaced_by(TxQueue *queue, const Packet *newcomer, int64_t now_us)
{
    Packet *last = &queue->packets[queue->count - 1];
    Packet *last_normal = last;
    while (last_normal->is_late && last_normal > queue->packets) {
        last_normal--;
    }
    if (!last_normal->is_late && last_normal->priority < newcomer->priority) {
        return last_normal;
    }
    /* A newcomer is never late: a packet becomes so only once it is in the queue. */
    return last->is_late && last->late_us < now_us ? last : NULL;
}
