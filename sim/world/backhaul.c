#include "sim/world/backhaul.h"

#include "sim/nara/database/database.h"
#include "sim/world/game.h"

typedef struct {
    int64_t arrives_us;
    GBytes *bytes;
    bool is_upward;
} Transfer;

static void transfer_free(void *transfer)
{
    g_bytes_unref(((Transfer *)transfer)->bytes);
    g_free(transfer);
}

static void record_change(World *world, uint32_t player, DatabaseRecord change)
{
    const uint32_t node = world_index_of(world, player);
    if (!world->has_ended && node != RECORD_NO_NODE) {
        node_record(&world->nodes[node], RECORD_DATABASE)->database = change;
    }
}

static void record_shot(void *world, const NaraRecord *shot)
{
    record_change(world, shot->player,
                  (DatabaseRecord){ .score = shot->score,
                                    .puzzle = shot->move.puzzle_id,
                                    .vx = shot->move.vx,
                                    .vy = shot->move.vy });
}

static void record_points(void *world, uint32_t player, uint32_t points)
{
    record_change(world, player, (DatabaseRecord){ .points = points });
}

/* It scores by the rule of the first gateway to reach it. */
static Database *database_of(const Node *gateway)
{
    World *world = gateway->world;
    if (!world->database) {
        world->database = database_new(game_puzzle_rule(gateway->game),
                                       random_stream(world->scenario->seed, 0, "database"),
                                       (DatabaseWatcher){ world, record_shot, record_points });
    }
    return world->database;
}

/* The latency is constant, so the queue is in the order of arrival. */
static void plan_arrival(const Node *gateway)
{
    const Transfer *first = g_queue_peek_head(&gateway->game->on_backhaul);
    node_set_timer(gateway, TIMER_BACKHAUL, first ? first->arrives_us : NEVER_US);
}

/* Takes the bytes. */
static void start_transfer(Node *gateway, GBytes *bytes, bool is_upward)
{
    const int64_t now_us = world_now_us(gateway->world);
    Transfer *transfer = g_new(Transfer, 1);
    *transfer = (Transfer){ now_us + gateway->spec->group->backhaul_latency_us, bytes, is_upward };
    g_queue_push_tail(&gateway->game->on_backhaul, transfer);
    engine_transfer(gateway->index, is_upward, g_bytes_get_size(bytes), now_us);
    plan_arrival(gateway);
}

void backhaul_drop_messages(Node *node)
{
    if (node->game) {
        g_queue_clear_full(&node->game->on_backhaul, transfer_free);
        plan_arrival(node);
    }
}

void backhaul_switch(Node *node, bool is_up)
{
    node->is_backhaul_down = !is_up;
    if (!is_up) {
        backhaul_drop_messages(node);
    }
}

void backhaul_publish(Node *gateway, const uint8_t *bytes, size_t count)
{
    if (!gateway->is_backhaul_down) {
        start_transfer(gateway, g_bytes_new(bytes, count), true);
    }
}

void backhaul_on_timer(Node *gateway)
{
    Transfer *transfer = g_queue_pop_head(&gateway->game->on_backhaul);
    plan_arrival(gateway);
    if (transfer->is_upward) {
        GBytes *answer = database_receive(database_of(gateway), transfer->bytes);
        if (answer) {
            start_transfer(gateway, answer, false);
        }
    } else {
        game_deliver_backhaul(gateway->game, transfer->bytes);
    }
    transfer_free(transfer);
}
