#include "sim/world/backhaul.h"
#include "sim/world/game.h"
#include "sim/world/world.h"

void events_plan_next(World *world)
{
    const GArray *events = world->scenario->events;
    if (world->next_event < events->len) {
        const int64_t at_us = g_array_index(events, ScenarioEvent, world->next_event).at_us;
        timers_set(world->timers, TIMER_SCENARIO, 0,
                   at_us < world->scenario->duration_us ? at_us : NEVER_US);
    }
}

static void wipe(Node *node, NodeState state)
{
    power_record_state(node, state);
    if (node->game) {
        game_erase_storage(node->game);
        if (node->is_running) {
            game_boot(node->game, 0, false);
        }
    }
}

static void restart(Node *node, bool is_factory_reset)
{
    const bool was_running = node->is_running;
    power_down(node, STATE_OFF);
    if (is_factory_reset) {
        wipe(node, STATE_FACTORY_RESET);
        mesh_node_factory_reset(node->mesh);
    }
    if (was_running) {
        power_up(node);
    }
}

void events_run_next(World *world)
{
    const ScenarioEvent *event =
        &g_array_index(world->scenario->events, ScenarioEvent, world->next_event++);
    Node *node = &world->nodes[event->node];
    switch (event->action) {
    case ACTION_POWER_OFF:
        world->members[event->node].is_present = false;
        power_down(node, STATE_OFF);
        break;
    case ACTION_POWER_ON:
        world->members[event->node].is_present = true;
        power_up(node);
        break;
    case ACTION_REBOOT:
    case ACTION_FACTORY_RESET:
        restart(node, event->action == ACTION_FACTORY_RESET);
        break;
    case ACTION_WIPE:
        wipe(node, STATE_WIPED);
        break;
    case ACTION_TRAFFIC:
        node->traffic = event->traffic;
        mesh_node_set_traffic(node->mesh, event->traffic);
        people_plan_text(node);
        break;
    case ACTION_NOISE:
        air_set_noise(world->air, event->node, event->noise_db);
        break;
    case ACTION_LOSS:
        air_set_loss(world->air, event->node, event->loss_percent / 100);
        break;
    case ACTION_TEXT:
        mesh_node_send_text(node->mesh, event->to == EVERY_NODE
                                            ? MESH_BROADCAST
                                            : world->nodes[event->to].spec->number);
        break;
    case ACTION_PARTITION:
        air_set_side(world->air, event->node, event->side);
        break;
    case ACTION_REPEAT:
    case ACTION_DELAY:
    case ACTION_TEAR:
        if (node->game) {
            faults_set(node->game, event);
        }
        break;
    case ACTION_BACKHAUL_DOWN:
    case ACTION_BACKHAUL_UP:
        backhaul_switch(node, event->action == ACTION_BACKHAUL_UP);
        break;
    case ACTION_COUNT:
        g_assert_not_reached();
    }
    events_plan_next(world);
}
