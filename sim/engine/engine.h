/* SimGrid, which nothing outside this folder sees. One actor owns the air and every timer. Each
 * device is a host whose actor sleeps until its firmware has something to read or to hash, and
 * whose hashing is an execution at the board's speed. A search is one execution, however many turns
 * it takes: waking the actor for each would cost more than the hashes do.
 *
 * Only one actor touches the world at a time, and it is handed over explicitly. SimGrid's clock, a
 * double, follows ours; neither time nor order is ever read back from it. */
#ifndef SIM_ENGINE_ENGINE_H
#define SIM_ENGINE_ENGINE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Engine Engine;

typedef struct {
    uint32_t hashes;
    bool search_goes_on; /* It hashed, and wants its next turn straight afterwards. */
} EngineTurn;

typedef struct {
    void *context;
    uint32_t device_count;
    const uint32_t *hashes_per_s;       /* By device; 0 for one that needs no actor. */
    const int64_t *backhaul_latency_us; /* By device; 0 for one with no link to the database. */
    /* The air's actor. The run ends when it returns. */
    void (*run_air)(void *context, Engine *engine);
    /* One turn of a device's firmware. */
    EngineTurn (*run_device)(void *context, uint32_t device);
} EnginePlan;

/* Once in a process. */
bool engine_run(const EnginePlan *plan, GError **error);

/* For the air's actor: lets the device take one turn, and returns when it has. */
void engine_wake(Engine *engine, uint32_t device, int64_t now_us);
/* The same for a turn that only the clock asked for. Nine turns in ten are such, and take less
 * time than a wake-up, so the actor is woken only if the turn hashes. */
void engine_tick(Engine *engine, uint32_t device, int64_t now_us);

/* For any actor: starts a message across a device's link, to the database's host or from it. Like
 * an execution it follows the world, which has already worked out when it arrives. */
void engine_transfer(uint32_t device, bool is_upward, size_t bytes, int64_t now_us);

#endif
