/* Channel access (RadioLibInterface.cpp, RadioInterface.cpp). A radio has one timer, drawn for the
 * head of its queue, and drawn again whenever anything is sent or received. */
#include "models/mesh/node_state.h"

/* Arduino's map(), onto the contention exponents: integer arithmetic, and no clamping. */
static int window_exponent(const MeshFirmware *firmware, int value, int low, int high)
{
    return firmware->window_min +
           (value - low) * (firmware->window_max - firmware->window_min) / (high - low);
}

static uint32_t own_window_slots(MeshNode *node)
{
    return 1U << window_exponent(node->config.firmware, (int)node_channel_percent(node), 0, 100);
}

static int relay_exponent(const MeshNode *node, const Packet *packet)
{
    const MeshFirmware *firmware = node->config.firmware;
    return MAX(0, window_exponent(firmware, (int)packet->snr_db, firmware->window_snr_min_db,
                                  firmware->window_snr_max_db));
}

/* Other roles wait out the slots that are kept for routers. */
static uint32_t router_slots(const MeshNode *node)
{
    return 2 * node->config.firmware->window_max;
}

static int64_t slots_us(const MeshNode *node, uint32_t slots)
{
    return slots * MILLISECOND_US * node->modem.slot_time_ms;
}

static int64_t worst_relay_delay_us(const MeshNode *node, const Packet *packet)
{
    return slots_us(node, router_slots(node) + (1U << relay_exponent(node, packet)));
}

/* Draw 0 is for the frame itself; the rest are for its delays. */
static uint64_t packet_random_key(const MeshNode *node, const Packet *packet, uint16_t draw)
{
    return random_at(packet->message->random_key ^ node->random_key,
                     (uint32_t)packet->attempt << 16 | draw);
}

static int64_t draw_delay_us(MeshNode *node, Packet *packet)
{
    const uint64_t random_key = packet_random_key(node, packet, ++packet->draws);
    if (packet->is_own) {
        return slots_us(node, random_to_below(random_key, own_window_slots(node)));
    }
    const int exponent = relay_exponent(node, packet);
    if (node->config.role->relay == RELAY_EARLY) {
        return slots_us(node, random_to_below(random_key, 2 * exponent));
    }
    return slots_us(node, router_slots(node) + random_to_below(random_key, 1U << exponent));
}

/* A timer that is running stays as it is, but a late packet's own time moves even then. */
static void start_timer(MeshNode *node, int64_t least_delay_us)
{
    Packet *head = node->queue.packets;
    if (node->is_timer_running && !head->is_late) {
        return;
    }
    const int64_t now_us = node->mesh->now_us;
    int64_t at_us = now_us + MAX(draw_delay_us(node, head), least_delay_us);
    if (head->is_late) {
        at_us = MIN(at_us + MAX(head->late_us - now_us, 0),
                    now_us + 2 * worst_relay_delay_us(node, head));
        head->late_us = at_us;
    }
    if (!node->is_timer_running) {
        node->is_timer_running = true;
        node_set_timer(node, MESH_TIMER_TRANSMIT, at_us);
    }
}

void access_redraw(MeshNode *node)
{
    const bool was_running = node->is_timer_running;
    node->is_timer_running = false;
    if (node->queue.count > 0) {
        start_timer(node, 0);
    } else if (was_running) {
        node_set_timer(node, MESH_TIMER_TRANSMIT, NEVER_US);
    }
}

void access_drop(MeshNode *node, const Packet *queued, Loss loss)
{
    Message *message = tx_queue_take(&node->queue, queued).message;
    node_report_stop(node, message, loss);
    message_release(node->mesh, message);
}

Loss access_enqueue(MeshNode *node, const Packet *packet)
{
    if (node->queue.count == node->config.firmware->queue_packets) {
        const Packet *displaced = tx_queue_displaced_by(&node->queue, packet, node->mesh->now_us);
        if (!displaced) {
            return LOSS_QUEUE_FULL;
        }
        access_drop(node, displaced, LOSS_QUEUE_FULL);
    }
    message_hold(packet->message);
    tx_queue_insert(&node->queue, packet);
    start_timer(node, 0);
    return LOSS_NONE;
}

void access_move_to_late_window(MeshNode *node, PacketKey key)
{
    const Packet *queued = tx_queue_find(&node->queue, key);
    if (queued && !queued->is_late) {
        Packet late = tx_queue_take(&node->queue, queued);
        late.is_late = true;
        late.late_us = node->mesh->now_us + worst_relay_delay_us(node, &late);
        tx_queue_insert(&node->queue, &late);
    }
}

void access_on_timer(MeshNode *node)
{
    node->is_timer_running = false;
    /* The end of its own frame draws afresh in any case. */
    if (node->queue.count == 0 || node->is_sending) {
        return;
    }
    const Packet *head = node->queue.packets;
    const Mesh *mesh = node->mesh;
    if (mesh->host.is_channel_busy(node->context)) {
        /* Looking takes time, so a draw of no slots does not find the same instant. */
        start_timer(node, MILLISECOND_US);
    } else if (head->is_late && head->late_us > mesh->now_us) {
        node->is_timer_running = true;
        node_set_timer(node, MESH_TIMER_TRANSMIT, head->late_us);
    } else {
        node->sending = tx_queue_take(&node->queue, head);
        node->is_sending = true;
        mesh->host.transmit(node->context, &node->sending,
                            message_frame_bytes(node->sending.message),
                            packet_random_key(node, &node->sending, 0));
    }
}

int64_t access_retry_timeout_us(MeshNode *node, uint32_t frame_bytes)
{
    const MeshFirmware *firmware = node->config.firmware;
    const int64_t airtime_ms = lora_airtime_us(&node->modem.lora, frame_bytes) / MILLISECOND_US;
    const uint32_t middle_window = 1U << ((firmware->window_max + firmware->window_min) / 2);
    return (2 * airtime_ms + firmware->processing_ms) * MILLISECOND_US +
           slots_us(node, own_window_slots(node) + router_slots(node) + middle_window);
}
