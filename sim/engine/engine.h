/* SimGrid, which nothing outside this folder sees. It runs what goes on beside the air: each real
 * node, as an actor, and each gateway's uplink to the central database. It alone knows an uplink's
 * latency and bandwidth, how messages share it, and what an outage cuts off; the world only reads
 * when a message has arrived. Not modelled: jitter, the bytes of TCP and MQTT, and the time to
 * reconnect. */
#ifndef SIM_ENGINE_ENGINE_H
#define SIM_ENGINE_ENGINE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t node;
    int64_t latency_us;
    double bits_per_s; /* Shared by both directions. */
} Uplink;

typedef enum { DIRECTION_UP, DIRECTION_DOWN, DIRECTION_COUNT } Direction;

#define ENGINE_NO_NODE UINT32_MAX

typedef struct Engine Engine;

/* Once in a process, because SimGrid gives it one engine. */
Engine *engine_new(const Uplink *uplinks, size_t count, int64_t start_us, GError **error);
/* Nothing may be under way. */
void engine_free(Engine *engine);

/* Calls `step` as the air's actor, which may take time up to `until_us`. All below are for it. */
void engine_step(Engine *engine, int64_t until_us, void (*step)(void *context), void *context);

/* Lets time pass up to `until_us`. If a message arrives first, stops there and says at which
 * node's uplink and when, to the microsecond. With no message or actor, it costs nothing. */
bool engine_wait(Engine *engine, int64_t until_us, uint32_t *node, int64_t *at_us);

/* From another actor: ends that wait, with ENGINE_NO_NODE, if it would last beyond `at_us`. */
void engine_wake_air_by(Engine *engine, int64_t at_us);

/* Returns when it is to be called again, or NEVER_US. */
typedef int64_t EngineAct(void *context, int64_t now_us);
/* Starts an actor, with its own copy of the context, that first acts at `at_us`. Within one
 * microsecond, the air comes first. */
void engine_start_actor(Engine *engine, int64_t at_us, EngineAct *act, const void *context,
                        size_t context_bytes);

/* Takes the bytes. They are lost if the uplink is down, or goes down before they are received. */
void engine_send(Engine *engine, uint32_t node, Direction direction, GBytes *bytes, int64_t now_us);
/* The next message that has arrived, in the order of sending as TCP would give them; or NULL. */
GBytes *engine_receive(Engine *engine, uint32_t node, Direction direction);
void engine_switch(Engine *engine, uint32_t node, bool is_up, int64_t now_us);

#endif
