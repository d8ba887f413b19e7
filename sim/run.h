/* Runs one scenario. A process can do that once, because SimGrid gives it one engine. */
#ifndef SIM_RUN_H
#define SIM_RUN_H

#include "inputs/scenario/scenario.h"
#include "sim/records/record.h"

typedef struct {
    bool game_off; /* The twin: the same world and people, and nobody plays. */
    RecordSink *sink;
    void *context; /* For the sink and the callbacks. */
    /* If set, gets each picture that a core draws, whether or not its board has a screen. */
    void (*on_screen)(void *context, uint32_t node, int64_t time_us,
                      const uint8_t frame[NARA_SCREEN_BYTES]);
    /* If set, gets each link that the RECORD_WORLD counts. */
    void (*on_link)(void *context, uint32_t a, uint32_t b);
    /* If set, the file that gets all that the core of `recorded_node` is told and does. */
    const char *recording_path;
    uint32_t recorded_node;
    bool warns; /* On standard error, before the run, if the mesh is not in one piece. */
} RunOptions;

/* Sets `digest` to the XXH3 of the records. */
bool run_scenario(const Scenario *scenario, const RunOptions *options, uint64_t *digest,
                  GError **error);

#endif
