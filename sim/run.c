#include "sim/run.h"

#include "inputs/text/text.h"
#include "sim/heap.h"
#include "sim/watchdog/watchdog.h"
#include "sim/world/backhaul.h"
#include "sim/world/game.h"
#include "sim/world/recording.h"
#include "sim/world/survey.h"
#include "sim/world/world.h"

#include <stdio.h>

/* How long after the end a message may stay under way. Only a jammed queue needs this limit. */
#define DRAIN_MAX_US (30 * MINUTE_US)
/* About what a player in a town takes. */
#define BYTES_PER_NODE 32768

static void fire(World *world, const Timer *timer)
{
    Node *node = &world->nodes[timer->node];
    g_assert(timer->at_us >= world_now_us(world));
    world->mesh.now_us = timer->at_us;
    switch (timer->kind) {
    case TIMER_FRAME_END:
        carrier_end_frame(node);
        break;
    case TIMER_SCENARIO:
        events_run_next(world);
        break;
    case TIMER_MOVEMENT:
        movement_step(node);
        break;
    case TIMER_BATTERY:
        power_check_battery(node);
        break;
    case TIMER_FAULTS:
        faults_on_timer(node->game);
        break;
    case TIMER_BACKHAUL:
        backhaul_on_timer(node);
        break;
    case TIMER_OWNER:
        game_on_owner_timer(node->game);
        break;
    case TIMER_GAME:
        game_on_timer(node->game);
        break;
    case TIMER_WRITING:
        people_write(node);
        break;
    default:
        mesh_node_on_timer(node->mesh, (MeshTimer)(timer->kind - TIMER_MESH));
    }
}

static void run_until(World *world, int64_t end_us)
{
    for (Timer timer; timers_take(world->timers, end_us, &timer);) {
        if (world->is_large) {
            world_prefetch_node(world, timers_likely_node(world->timers));
        }
        fire(world, &timer);
    }
    world->mesh.now_us = end_us;
}

/* The world goes on as it was, so that the last messages meet the same load as the others. */
static void drain(World *world)
{
    const int64_t limit_us = world_now_us(world) + DRAIN_MAX_US;
    world->has_ended = true;
    world->last_message_number = world->mesh.last_message_number;
    for (Timer timer;
         world->messages_under_way > 0 && timers_take(world->timers, limit_us, &timer);) {
        fire(world, &timer);
    }
    world->is_stopping = true;
    for (uint32_t i = 0; i < world->scenario->node_count; i++) {
        carrier_give_up_frame(&world->nodes[i]);
        power_down(&world->nodes[i], STATE_OFF);
    }
    /* Frames that are still on the air come to their ends, unheard. */
    for (Timer timer; timers_take(world->timers, NEVER_US, &timer);) {
        if (timer.kind == TIMER_FRAME_END) {
            fire(world, &timer);
        }
    }
}

static void run_air(void *context, Engine *engine)
{
    World *world = context;
    const Scenario *scenario = world->scenario;
    world->engine = engine;
    start_mesh(world);
    run_until(world, 0);
    start_run(world);
    while (world_now_us(world) < scenario->duration_us) {
        const int64_t sample_us =
            MIN(world_now_us(world) + scenario->sample_every_us, scenario->duration_us);
        for (int64_t reading_us; (reading_us = samples_next_reading_us(world)) <= sample_us;) {
            run_until(world, reading_us);
            samples_take_reading(world);
        }
        run_until(world, sample_us);
        samples_take(world);
    }
    samples_finish(world);
    recorder_add(&world->recorder, world_now_us(world), RECORD_NO_NODE, RECORD_END);
    drain(world);
    recorder_flush(&world->recorder);
}

static EngineTurn run_device(void *context, uint32_t device)
{
    const World *world = context;
    return game_take_turn(world->nodes[device].game);
}

bool run_scenario(const Scenario *scenario, const RunOptions *options, uint64_t *digest,
                  GError **error)
{
    watchdog_note_scenario(scenario);
    heap_use_huge_pages((size_t)scenario->node_count * BYTES_PER_NODE);
    g_autoptr(World) world = world_new(scenario, options, error);
    if (!world) {
        return false;
    }
    g_autofree char *warning =
        options->warns ? survey_warning(scenario, world->stations, world->links) : NULL;
    if (warning) {
        g_autofree char *name = text_printable(scenario->name);
        fprintf(stderr, "Warning: %s: %s\n", name, warning);
    }
    g_autofree uint32_t *hashes_per_s = g_new(uint32_t, scenario->node_count);
    g_autofree int64_t *backhaul_us = g_new0(int64_t, scenario->node_count);
    for (uint32_t i = 0; i < scenario->node_count; i++) {
        if (world->nodes[i].game && scenario->nodes[i].game == GAME_GATEWAY) {
            backhaul_us[i] = scenario->nodes[i].group->backhaul_latency_us;
        }
        hashes_per_s[i] = world->nodes[i].game ? scenario->nodes[i].group->board.hashes_per_s : 0;
    }
    const EnginePlan plan = { .context = world,
                              .device_count = scenario->node_count,
                              .hashes_per_s = hashes_per_s,
                              .backhaul_latency_us = backhaul_us,
                              .run_air = run_air,
                              .run_device = run_device };
    Recording *recording = NULL;
    if (options->recording_path) {
        recording = recording_begin(world->nodes[options->recorded_node].game,
                                    options->recording_path, error);
        if (!recording) {
            return false;
        }
    }
    const bool has_run = engine_run(&plan, error);
    *digest = world->recorder.digest;
    return (!recording || recording_end(recording, has_run ? error : NULL)) && has_run;
}
