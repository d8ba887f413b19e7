/* One run of a scenario, step by step. It tells all through its records, and prints nothing.
 * A process can make only one that has gateways or real nodes, because SimGrid gives it one engine.
 */
#ifndef SIM_RUN_H
#define SIM_RUN_H

#include "inputs/scenario/scenario.h"
#include "sim/records/record.h"

typedef struct {
    bool game_off; /* The twin: the same world and people, and nobody plays. */
    RecordSink *sink;
    void *context;
    /* If set, the file that gets all that the core of `recorded_node` is told and does. */
    const char *recording_path;
    uint32_t recorded_node;
    const char *logs_folder; /* If set, an existing folder that gets each real node's log. */
} RunOptions;

typedef struct Run Run;

/* Builds the world, and simulates nothing yet. The scenario must outlive the run. */
Run *run_begin(const Scenario *scenario, const RunOptions *options, GError **error);
/* A sentence on why the mesh is not in one piece, or NULL if it is. */
char *run_survey(const Run *run);
/* Does all that is due before that time, or the end of the duration, and gives the sink its
 * records. The first step includes the warm-up. How a run is cut into steps changes nothing. */
void run_advance(Run *run, int64_t to_us);
/* The event happens at the time reached so far, exactly as if the scenario had ended its list with
 * it. What it points to must outlive the run. */
void run_inject(Run *run, const ScenarioEvent *event);
/* Runs to the end, sets `digest` to the XXH3 of the records, and frees the run. It fails if a real
 * node has, in any step; the run stood still from then on. */
bool run_finish(Run *run, uint64_t *digest, GError **error);

/* The whole of it at once. */
bool run_scenario(const Scenario *scenario, const RunOptions *options, uint64_t *digest,
                  GError **error);

#endif
