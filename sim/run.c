#include "sim/run.h"

#include "sim/heap.h"
#include "sim/nara/recording.h"
#include "sim/nodes/modelled.h"
#include "sim/watchdog/watchdog.h"
#include "sim/world/survey.h"

/* About what a player in a town takes. */
#define BYTES_PER_NODE 32768

struct Run {
    World *world;
    Backhaul *backhaul;   /* NULL in the twin. */
    Recording *recording; /* Or NULL. */
    int64_t to_us;        /* Of the step under way. */
};

static void run_free(Run *run)
{
    g_clear_pointer(&run->world, world_free);
    g_clear_pointer(&run->backhaul, backhaul_free);
    g_free(run);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

Run *run_begin(const Scenario *scenario, const RunOptions *options, GError **error)
{
    watchdog_note_scenario(scenario);
    heap_use_huge_pages((size_t)scenario->node_count * BYTES_PER_NODE);
    g_autoptr(Run) run = g_new0(Run, 1);
    World *world = run->world = world_new(scenario, options->sink, options->context, error);
    if (!world || (!options->game_off && !(run->backhaul = backhaul_new(world, error)))) {
        return NULL;
    }
    for (uint32_t i = 0; i < scenario->node_count; i++) {
        const bool plays = !options->game_off && scenario->nodes[i].game != GAME_NONE;
        modelled_node_attach(&world->nodes[i], plays, run->backhaul);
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
    g_autoptr(Run) ended = run;
    const int64_t duration_us = run->world->scenario->duration_us;
    run_advance(run, duration_us);
    take_step(run, duration_us + DRAIN_MAX_US, finish);
    *digest = run->world->recorder.digest;
    return !run->recording || recording_end(run->recording, error);
}

bool run_scenario(const Scenario *scenario, const RunOptions *options, uint64_t *digest,
                  GError **error)
{
    Run *run = run_begin(scenario, options, error);
    return run && run_finish(run, digest, error);
}
