/* The state of one run, which the files of this folder share. */
#ifndef SIM_WORLD_WORLD_H
#define SIM_WORLD_WORLD_H

#include "models/device/device.h"
#include "models/mesh/acquaintances.h"
#include "models/mesh/node.h"
#include "models/processor.h"
#include "models/radio/air.h"
#include "models/units.h"
#include "sim/engine/engine.h"
#include "sim/records/recorder.h"
#include "sim/run.h"
#include "sim/world/timers.h"
#include "sim/world/worst_hour.h"

typedef struct World World;
typedef struct Game Game;

/* Running totals, of which a sample or a block reports the growth. */
typedef struct {
    int64_t on_us;
    double utilization_percent_s;
    double used_mah;
} Meters;

/* What has been read of one node. */
typedef struct {
    Meters sampled;
    Meters block_edges[BLOCKS_MAX + 1];
    int64_t on_us; /* Up to which the next three are summed. */
    double known_us;
    double online_us;
    double keys_us;
    uint32_t earlier_broadcasts_held; /* In the warm-up. */
} Readings;

typedef struct {
    World *world;
    MeshNode *mesh;
    Device *device;
    Game *game; /* NULL if it does not play. */
    const ScenarioNode *spec;
    uint32_t index;
    bool can_sleep;
    bool is_backhaul_down;
    bool is_running; /* Switched on, and with charge. Member.is_present is the switch alone. */

    const Packet *sending; /* Or NULL. */
    uint32_t frame_number; /* Of that packet; 0 if it is not recorded. */
    uint32_t airtime_ms;

    const TrafficSettings *traffic;
    Random writing;
    uint32_t *favourites;
    int64_t running_since_us;
    int64_t earlier_on_us;
    uint64_t hashes;
    WorstHour worst_hour;
    Traveller traveller; /* If it moves. */
    Waypoint next_place;
} Node;

struct World {
    Mesh mesh; /* Holds the time. */
    const Scenario *scenario;
    const RunOptions *options;
    Node *nodes;
    MeshNode **meshes; /* Each node's `mesh` again, where it stays in the cache. */
    Station *stations;
    Member *members;
    GHashTable *nodes_by_number;
    Links *links;
    Air *air;
    Acquaintances *acquaintances;
    Timers *timers;
    Engine *engine;
    struct Database *database; /* NULL until a gateway reaches it. */
    Readings *readings;        /* By node, from time 0. */
    uint32_t readings_taken;
    uint32_t next_event;
    uint32_t last_frame_number;

    /* Messages from first to last began within the scenario's duration. */
    uint32_t first_message_number;
    uint32_t last_message_number;
    uint32_t messages_under_way;
    bool is_large; /* Enough for prefetching to pay. */
    bool has_begun;
    bool has_ended;
    bool is_stopping; /* What is still under way is being given up. */
    bool has_moved;   /* Any node, since `hearers_recorded_us`. */
    int64_t hearers_recorded_us;
    Recorder recorder;
};

static inline int64_t world_now_us(const World *world)
{
    return world->mesh.now_us;
}

static inline Record *node_record(const Node *node, RecordType type)
{
    return recorder_add(&node->world->recorder, world_now_us(node->world), node->index, type);
}

static inline void node_set_timer(const Node *node, TimerKind kind, int64_t at_us)
{
    timers_set(node->world->timers, kind, node->index, at_us);
}

static inline void world_prefetch_node(const World *world, uint32_t index)
{
    prefetch(&world->nodes[index], offsetof(Node, sending));
    mesh_node_prefetch(world->meshes[index]);
    timers_prefetch(world->timers, index);
}

/* world.c: builds the world from a scenario. Every node is off. */
World *world_new(const Scenario *scenario, const RunOptions *options, GError **error);
void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)
/* RECORD_NO_NODE if there is none. */
uint32_t world_index_of(const World *world, uint32_t number);

/* start.c: the settled or the cold start. */
/* Sets the time back to where the warm-up begins, if there is one. */
void start_mesh(World *world);
/* At time zero: the devices, the games and the records. */
void start_run(World *world);

/* carrier.c: carries frames between the firmware models and the air, and records them. */
extern const MeshHost carrier_host;
void carrier_end_frame(Node *sender);
/* When the run stops: a frame that it has on the air is recorded no further. */
void carrier_give_up_frame(Node *sender);

/* hearers.c: records the links, as they are now or only if that is due. */
void hearers_record(World *world);
void hearers_refresh(World *world);

/* people.c: when and to whom owners write. It never depends on the game. */
void people_plan_text(Node *node);
void people_write(Node *node);

/* power.c: switching nodes off and on. */
void power_up(Node *node);
void power_down(Node *node, NodeState state);
void power_check_battery(Node *node);
void power_record_state(const Node *node, NodeState state);

/* events.c: the scenario's events. */
void events_plan_next(World *world);
void events_run_next(World *world);

/* movement.c */
/* For LinksPlan. */
double *movement_roaming_m(const Scenario *scenario);
/* These two do nothing for a node that does not move. */
void movement_begin(Node *node);
void movement_record(const Node *node);
void movement_step(Node *node);

/* samples.c */
void samples_begin(World *world);
void samples_take(World *world);
int64_t samples_next_reading_us(const World *world);
void samples_take_reading(World *world);
void samples_finish(World *world);

#endif
