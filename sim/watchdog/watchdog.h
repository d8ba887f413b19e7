/* Knows which call to a game core is under way, so that a crash or an endless loop can be laid at
 * a node's door. The process that runs the core only writes a Watch; its parent shares that memory
 * and reads it after the death, so nothing has to run on a broken stack. */
#ifndef SIM_WATCHDOG_WATCHDOG_H
#define SIM_WATCHDOG_WATCHDOG_H

#include "inputs/scenario/scenario.h"

/* Of processor time. A call is meant to take 50 ms on a board. */
#define WATCHDOG_PATIENCE_S 3

typedef struct {
    volatile bool is_in_core;
    volatile bool has_looped;
    volatile int seconds_in_call;
    int64_t time_us;
    char node[128];
    char command[64 * 1024];
} Watch;

/* From now on this process writes to `watch`, and ends if a call outlasts the patience. */
void watchdog_start(Watch *watch);

/* These do nothing in a process that has not started one. */
void watchdog_note_scenario(const Scenario *scenario);
void watchdog_enter(const ScenarioNode *node, int64_t time_us);
void watchdog_leave(void);

/* What happened, given the dead process's wait status; NULL if no core was to blame. */
char *watchdog_explain(const Watch *watch, int status);

#endif
