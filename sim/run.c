#include "sim/run.h"

#include "inputs/text/error.h"
#include "sim/heap.h"
#include "sim/nara/recording.h"
#include "sim/nodes/modelled.h"
#include "sim/nodes/real/real.h"
#include "sim/watchdog/watchdog.h"
#include "sim/world/survey.h"

/* About what a player in a town takes. */
#define BYTES_PER_NODE 32768

struct Run {
    World *world;
    Backhaul *backhaul;   /* NULL in the twin. */
    RealMesh *real_mesh;  /* NULL if every node is modelled. */
    Recording *recording; /* Or NULL. */
    int64_t to_us;        /* Of the step under way. */
};

static void run_free(Run *run)
{
    g_clear_pointer(&run->world, world_free);
    g_clear_pointer(&run->backhaul, backhaul_free);
    g_clear_pointer(&run->real_mesh, real_mesh_free);
    g_free(run);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* Only if something goes on beside the air. */
static bool start_engine(World *world, bool game_off, GError **error)
{
    const Scenario *scenario = world->scenario;
    g_autoptr(GArray) uplinks = backhaul_uplinks(scenario);
    const size_t uplink_count = game_off ? 0 : uplinks->len;
    if (uplink_count == 0 && scenario->real_node_count == 0) {
        return true;
    }
    world->engine = engine_new((const Uplink *)(void *)uplinks->data, uplink_count,
                               scenario->real_node_count ? start_time_us(scenario) : 0, error);
    return world->engine;
}

static bool plays(const Node *node, const RunOptions *options)
{
    return !options->game_off && node->spec->game != GAME_NONE;
}

/* The real ones come first, since they may choose their numbers. */
static bool attach_nodes(Run *run, const RunOptions *options, GError **error)
{
    World *world = run->world;
    Node *end = world->nodes + world->scenario->node_count;
    world->mesh.host = modelled_mesh_host;
    if (world->scenario->real_node_count > 0 &&
        !(run->real_mesh = real_mesh_new(world, options->logs_folder, error))) {
        return false;
    }
    for (Node *node = world->nodes; node < end; node++) {
        if (node->spec->group->program &&
            !real_node_attach(run->real_mesh, node, plays(node, options), run->backhaul, error)) {
            return false;
        }
    }
    for (Node *node = world->nodes; node < end; node++) {
        if (!node->spec->group->program) {
            modelled_node_attach(node, plays(node, options), run->backhaul);
        }
    }
    return true;
}

Run *run_begin(const Scenario *scenario, const RunOptions *options, GError **error)
{
    watchdog_note_scenario(scenario);
    heap_use_huge_pages((size_t)scenario->node_count * BYTES_PER_NODE);
    g_autoptr(Run) run = g_new0(Run, 1);
    World *world = run->world = world_new(scenario, options->sink, options->context, error);
    if (!world || !start_engine(world, options->game_off, error)) {
        return NULL;
    }
    if (options->recording_path && scenario->nodes[options->recorded_node].group->program) {
        bad_input(error, "a real node's core cannot be recorded; choose a modelled one");
        return NULL;
    }
    run->backhaul = options->game_off ? NULL : backhaul_new(world);
    if (!attach_nodes(run, options, error)) {
        return NULL;
    }
    if (options->recording_path) {
        Game *game = modelled_node_game(&world->nodes[options->recorded_node]);
        run->recording = recording_begin(game, options->recording_path, error);
        if (!run->recording) {
            return NULL;
        }
    }
    return g_steal_pointer(&run);
}

char *run_survey(const Run *run)
{
    return survey_warning(run->world->scenario, run->world->stations, run->world->links);
}

static void take_step(Run *run, int64_t to_us, void (*step)(void *run))
{
    run->to_us = to_us;
    if (run->world->engine) {
        engine_step(run->world->engine, to_us, step, run);
    } else {
        step(run);
    }
}

static void advance(void *context)
{
    const Run *run = context;
    steps_advance(run->world, run->to_us);
}

static void finish(void *context)
{
    steps_finish(((const Run *)context)->world);
}

void run_advance(Run *run, int64_t to_us)
{
    take_step(run, CLAMP(to_us, run->to_us, run->world->scenario->duration_us), advance);
    recorder_drain(&run->world->recorder);
}

void run_inject(Run *run, const ScenarioEvent *event)
{
    events_inject(run->world, *event);
}

bool run_finish(Run *run, uint64_t *digest, GError **error)
{
    const int64_t duration_us = run->world->scenario->duration_us;
    run_advance(run, duration_us);
    take_step(run, duration_us + DRAIN_MAX_US, finish);
    *digest = run->world->recorder.digest;
    bool is_well = !run->world->failure;
    if (!is_well) {
        g_propagate_error(error, g_steal_pointer(&run->world->failure));
    }
    if (run->recording && !recording_end(run->recording, is_well ? error : NULL)) {
        is_well = false;
    }
    run_free(run);
    return is_well;
}

bool run_scenario(const Scenario *scenario, const RunOptions *options, uint64_t *digest,
                  GError **error)
{
    Run *run = run_begin(scenario, options, error);
    return run && run_finish(run, digest, error);
}
