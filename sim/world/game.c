#include "sim/world/game.h"

#include "sim/watchdog/watchdog.h"
#include "sim/world/backhaul.h"

/* The longest rest between two turns of what the engine treats as one search. */
#define PAUSE_MAX_US (100 * MILLISECOND_US)

typedef enum { CALL_PACKET, CALL_INPUT, CALL_BACKHAUL } CallKind;

/* An input, or a message from the backhaul, is the packet's payload. */
typedef struct {
    NaraPacket packet;
    CallKind kind;
} Call;

Game *game_new(Node *node)
{
    static const NaraMode modes[] = { [GAME_PLAYER] = NARA_MODE_PLAYER,
                                      [GAME_NODE] = NARA_MODE_GAME_NODE,
                                      [GAME_GATEWAY] = NARA_MODE_GATEWAY };
    const NodeGroup *group = node->spec->group;
    Game *game = g_new0(Game, 1);
    game->node = node;
    game->core = group->core;
    game->state = g_malloc0(group->core->state_bytes);
    game->platform = platform_of(game);
    game->config = (NaraConfig){ .platform = &game->platform,
                                 .settings = group->nara,
                                 .mode = modes[node->spec->game] };
    game->random = random_stream(node->world->scenario->seed, node->spec->number, "game");
    game->owner =
        owner_draw(random_stream(node->world->scenario->seed, node->spec->number, "owner"),
                   group->owner_plays_every_us, group->owner_practice_shots);
    game->kernel = hash_kernel_chosen();
    game->storage =
        (Storage){ .slot_count = NARA_STORAGE_SLOTS, .slot_bytes = NARA_STORAGE_SLOT_BYTES };
    faults_init(game);
    return game;
}

void game_free(Game *game)
{
    game_halt(game);
    faults_clear(game);
    storage_erase(&game->storage);
    g_free(game->state);
    g_free(game);
}

void game_halt(Game *game)
{
    g_queue_clear_full(&game->inbox, g_free);
    g_queue_clear_full(&game->outbox, g_free);
    node_set_timer(game->node, TIMER_GAME, NEVER_US);
    node_set_timer(game->node, TIMER_OWNER, NEVER_US);
    backhaul_drop_messages(game->node);
}

void game_boot(Game *game, int64_t uptime_us, bool is_settled)
{
    const int64_t now_us = world_now_us(game->node->world);
    game_halt(game);
    memset(game->state, 0, game->core->state_bytes);
    game->has_booted = false;
    game->is_settled = is_settled;
    game->clock_zero_us = now_us - faults_world_us(game, uptime_us);
    game->tick_us = game->busy_until_us = now_us;
    node_set_timer(game->node, TIMER_GAME, now_us);
}

void game_erase_storage(Game *game)
{
    storage_erase(&game->storage);
}

static void push_copy(GQueue *queue, CallKind kind, const NaraPacket *packet)
{
    Call *copy = g_malloc(sizeof *copy + packet->payload_bytes);
    *copy = (Call){ *packet, kind };
    copy->packet.payload = (const uint8_t *)(copy + 1);
    if (packet->payload_bytes > 0) {
        memcpy(copy + 1, packet->payload, packet->payload_bytes);
    }
    g_queue_push_tail(queue, copy);
}

static void plan_next_turn(Game *game)
{
    const bool has_work = game->inbox.length > 0 || game->outbox.length > 0;
    const int64_t free_us = MAX(game->busy_until_us, world_now_us(game->node->world));
    node_set_timer(game->node, TIMER_GAME, has_work ? free_us : MAX(game->tick_us, free_us));
}

void game_deliver(Game *game, const Packet *packet)
{
    const Message *message = packet->message;
    faults_deliver(game, &(NaraPacket){ .from = message->from,
                                        .to = message->to,
                                        .payload = message->payload,
                                        .payload_bytes = message->payload_bytes,
                                        .hop_limit = packet->hop_limit,
                                        .hops_used = packet_hops_used(packet),
                                        .snr_db = (int8_t)packet->snr_db });
}

void game_receive(Game *game, const NaraPacket *packet)
{
    push_copy(&game->inbox, CALL_PACKET, packet);
    plan_next_turn(game);
}

static void deliver_bytes(Game *game, CallKind kind, const void *bytes, size_t count)
{
    push_copy(&game->inbox, kind, &(NaraPacket){ .payload = bytes, .payload_bytes = count });
    plan_next_turn(game);
}

void game_deliver_backhaul(Game *game, GBytes *message)
{
    if (game->core->backhaul_receive) {
        deliver_bytes(game, CALL_BACKHAUL, g_bytes_get_data(message, NULL),
                      g_bytes_get_size(message));
    }
}

NaraRule game_puzzle_rule(const Game *game)
{
    for (size_t i = 0; i < game->core->setting_count; i++) {
        if (g_str_equal(game->core->settings[i].name, "puzzle_rule")) {
            return game->config.settings[i];
        }
    }
    return NARA_RULE_BALLS;
}

static void plan_shot(Game *game)
{
    node_set_timer(game->node, TIMER_OWNER,
                   owner_next_shot_us(&game->owner, world_now_us(game->node->world)));
}

void game_prompt_owner(Game *game, uint8_t puzzle_id, uint32_t open_for_s)
{
    game->owner.puzzle_id = puzzle_id;
    game->owner.closes_us = world_now_us(game->node->world) + open_for_s * SECOND_US;
    plan_shot(game);
}

void game_on_owner_timer(Game *game)
{
    const NaraInput shot = owner_choose_shot(&game->owner, game_puzzle_rule(game));
    deliver_bytes(game, CALL_INPUT, &shot, sizeof shot);
    plan_shot(game);
}

static bool send_now(Game *game, const NaraPacket *packet)
{
    return mesh_node_send_module(
               game->node->mesh,
               &(ModulePacket){ .to = packet->to,
                                .hop_limit = MIN(packet->hop_limit, MESH_HOPS_MAX),
                                .port = NARA_PORT,
                                .module_tag = packet->message,
                                .payload_bytes = MIN(packet->payload_bytes, UINT8_MAX),
                                .payload = packet->payload }) == LOSS_NONE;
}

bool game_send(Game *game, const NaraPacket *packet)
{
    g_assert(packet->message < game->core->message_count);
    if (packet->to == game->platform.node_number) {
        return false;
    }
    if (game->hashes_in_call == 0) {
        return send_now(game, packet);
    }
    push_copy(&game->outbox, CALL_PACKET, packet);
    return mesh_node_may_send_module(game->node->mesh, packet->to);
}

void game_on_timer(Game *game)
{
    const World *world = game->node->world;
    for (Call *held; (held = g_queue_pop_head(&game->outbox));) {
        send_now(game, &held->packet);
        g_free(held);
    }
    if (game->inbox.length > 0) {
        engine_wake(world->engine, game->node->index, world_now_us(world));
    } else if (game->tick_us <= world_now_us(world)) {
        engine_tick(world->engine, game->node->index, world_now_us(world));
    }
    plan_next_turn(game);
}

static bool plays(void *context, uint32_t number)
{
    const World *world = ((const Game *)context)->node->world;
    const uint32_t index = world_index_of(world, number);
    return index != RECORD_NO_NODE && world->nodes[index].spec->game == GAME_PLAYER;
}

/* Returns the milliseconds until the core wants a tick. */
static uint32_t call_core(Game *game, uint32_t now_ms)
{
    if (!game->has_booted) {
        game->has_booted = true;
        const uint32_t wait_ms = game->core->boot(game->state, &game->config, now_ms);
        return game->is_settled && game->core->settle
                   ? game->core->settle(game->state, plays, now_ms)
                   : wait_ms;
    }
    g_autofree Call *call = g_queue_pop_head(&game->inbox);
    if (!call) {
        return game->core->tick(game->state, now_ms);
    }
    const NaraPacket *packet = &call->packet;
    if (call->kind == CALL_INPUT) {
        return game->core->input(game->state, (const void *)packet->payload, now_ms);
    }
    return call->kind == CALL_PACKET ? game->core->receive(game->state, packet, now_ms)
                                     : game->core->backhaul_receive(game->state, packet->payload,
                                                                    packet->payload_bytes, now_ms);
}

EngineTurn game_take_turn(Game *game)
{
    Node *node = game->node;
    const int64_t now_us = world_now_us(node->world);
    const int64_t clock_ms = faults_own_us(game, now_us - game->clock_zero_us) / MILLISECOND_US;
    watchdog_enter(node->spec, now_us);
    const uint32_t wait_ms = call_core(game, (uint32_t)clock_ms);
    watchdog_leave();
    /* The firmware's loop takes time to come round, even for a core that asks not to wait. */
    game->tick_us =
        game->clock_zero_us + faults_world_us(game, (clock_ms + MAX(wait_ms, 1)) * MILLISECOND_US);
    const uint32_t hashes = game->hashes_in_call;
    game->hashes_in_call = 0;
    if (hashes > 0) {
        node->hashes += hashes;
        game->busy_until_us = now_us + device_hash(node->device, now_us, hashes);
    }
    return (EngineTurn){
        .hashes = hashes,
        .search_goes_on = hashes > 1 && game->tick_us <= game->busy_until_us + PAUSE_MAX_US,
    };
}
