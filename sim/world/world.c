#include "sim/world/world.h"

#include "inputs/text/error.h"
#include "sim/nara/database/database.h"
#include "sim/world/game.h"

/* Over days, fading lets through a link that is this many deviations short. */
#define ACQUAINTANCE_FADING_SIGMAS 1.5

uint32_t world_index_of(const World *world, uint32_t number)
{
    const Node *node = g_hash_table_lookup(world->nodes_by_number, &number);
    return node ? node->index : RECORD_NO_NODE;
}

static MeshNodeConfig mesh_config_of(Node *node)
{
    const NodeGroup *group = node->spec->group;
    const uint32_t favourite_count = group->favourites ? group->favourites->len : 0;
    node->favourites = g_new(uint32_t, favourite_count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < favourite_count; i++) {
        const uint32_t index = g_array_index(group->favourites, uint32_t, i);
        if (index != node->index) {
            node->favourites[kept++] = node->world->scenario->nodes[index].number;
        }
    }
    return (MeshNodeConfig){
        .number = node->spec->number,
        .firmware = node->world->scenario->firmware,
        .role = group->role,
        .radio = &group->radio,
        .traffic = &group->traffic,
        .node_db_capacity = group->board.node_db_capacity,
        .has_clock = group->has_clock,
        .has_position = group->has_position,
        .favourites = node->favourites,
        .favourite_count = kept,
    };
}

static void add_node(World *world, uint32_t index)
{
    const Scenario *scenario = world->scenario;
    const ScenarioNode *spec = &scenario->nodes[index];
    const NodeGroup *group = spec->group;
    Node *node = &world->nodes[index];
    *node = (Node){
        .world = world,
        .spec = spec,
        .index = index,
        .device = device_new(&group->board, &group->power, group->role->is_router,
                             random_stream(scenario->seed, spec->number, "charging"),
                             scenario->time_of_day_us),
        .traffic = &group->traffic,
        .writing = random_stream(scenario->seed, spec->number, "writing"),
    };
    const MeshNodeConfig config = mesh_config_of(node);
    node->mesh = world->meshes[index] = mesh_node_new(&world->mesh, &config, node);
    if (spec->game != GAME_NONE && !world->options->game_off) {
        node->game = game_new(node);
    }
    g_hash_table_insert(world->nodes_by_number, (void *)&spec->number, node);
    world->members[index] = (Member){
        .channel = mesh_node_channel(node->mesh)->id,
        .hop_limit = group->radio.hop_limit,
        .is_present = group->starts_on,
        .relays = mesh_node_relays(node->mesh),
        .relays_other_channels = mesh_node_relays_other_channels(node->mesh),
        .announces_itself = !group->role->is_hidden,
    };
}

World *world_new(const Scenario *scenario, const RunOptions *options, GError **error)
{
    const uint32_t count = scenario->node_count;
    g_autoptr(World) world = g_new0(World, 1);
    world->scenario = scenario;
    world->options = options;
    world->mesh = (Mesh){ .host = carrier_host,
                          .context = world,
                          .seed = scenario->seed,
                          .background_scale = scenario->background_scale,
                          .is_aloha = !scenario->reception.carrier_sense };
    world->is_large = count >= PREFETCH_FROM_NODES;
    world->first_message_number = UINT32_MAX;
    world->last_message_number = UINT32_MAX;
    world->recorder.sink = options->sink;
    world->recorder.context = options->context;
    world->timers = timers_new(count);
    world->nodes = g_new(Node, count);
    world->meshes = g_new(MeshNode *, count);
    world->stations = scenario_stations(scenario);
    world->members = g_new(Member, count);
    world->nodes_by_number = g_hash_table_new(g_int_hash, g_int_equal);
    for (uint32_t i = 0; i < count; i++) {
        add_node(world, i);
    }

    g_autofree double *roaming_m = movement_roaming_m(scenario);
    world->links = links_new(&(LinksPlan){
        .stations = world->stations,
        .station_count = count,
        .propagation = &scenario->propagation,
        .terrain = scenario->terrain,
        .roaming_m = roaming_m,
        .fixed = (const FixedLink *)scenario->links->data,
        .fixed_count = scenario->links->len,
        .near_margin_db = air_near_margin_db(&scenario->propagation, &scenario->reception),
        .seed = scenario->seed,
    });
    if (!world->links) {
        bad_input(error,
                  "more than %d million pairs of nodes are close enough to disturb each other, "
                  "which is the limit; use fewer nodes or a larger area",
                  LINKS_MAX / 2000000);
        return NULL;
    }
    world->air =
        air_new(world->stations, world->links, &scenario->propagation, &scenario->reception);
    world->acquaintances =
        acquaintances_new(world->links, world->stations,
                          ACQUAINTANCE_FADING_SIGMAS * scenario->propagation.fading_db);
    return g_steal_pointer(&world);
}

void world_free(World *world)
{
    for (uint32_t i = 0; i < world->scenario->node_count; i++) {
        Node *node = &world->nodes[i];
        g_clear_pointer(&node->game, game_free);
        mesh_node_free(node->mesh);
        device_free(node->device);
        g_free(node->favourites);
        worst_hour_clear(&node->worst_hour);
    }
    g_clear_pointer(&world->acquaintances, acquaintances_free);
    g_clear_pointer(&world->database, database_free);
    g_clear_pointer(&world->air, air_free);
    g_clear_pointer(&world->links, links_free);
    timers_free(world->timers);
    g_hash_table_unref(world->nodes_by_number);
    g_free(world->nodes);
    g_free(world->meshes);
    g_free(world->readings);
    g_free(world->stations);
    g_free(world->members);
    g_free(world);
}
