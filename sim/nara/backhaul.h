/* Each gateway's MQTT link to the central database. The engine decides when a message arrives, and
 * whether. Not modelled: the power that Wi-Fi takes. */
#ifndef SIM_NARA_BACKHAUL_H
#define SIM_NARA_BACKHAUL_H

#include "firmware-core/puzzle/server.h"
#include "sim/world/world.h"

typedef struct Backhaul Backhaul;

/* Of Uplink, for the world's engine. */
GArray *backhaul_uplinks(const Scenario *scenario);
Backhaul *backhaul_new(World *world);
void backhaul_free(Backhaul *backhaul);

/* Ignores those that do not concern it. */
void backhaul_on_event(Backhaul *backhaul, const Node *gateway, const ScenarioEvent *event);
/* Its connection breaks, as in a reboot, and what was on the way is lost. */
void backhaul_reconnect(Backhaul *backhaul, const Node *gateway);
void backhaul_publish(const Node *gateway, const uint8_t *bytes, size_t count);
/* On TIMER_BACKHAUL: lets the database answer what has reached it, and returns the next message
 * that has reached the gateway, or NULL. The database scores by the first gateway's rule. */
GBytes *backhaul_receive(Backhaul *backhaul, const Node *gateway);

#endif
