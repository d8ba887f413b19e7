/* Each gateway's MQTT link to the central database. A message takes the link's latency each way, at
 * most once: an outage loses whatever is on the link or is sent during it.
 * Not modelled: jitter, the time to reconnect, and the power that Wi-Fi takes. */
#ifndef SIM_WORLD_BACKHAUL_H
#define SIM_WORLD_BACKHAUL_H

#include "sim/world/world.h"

/* These do nothing on a node that is no gateway. */
void backhaul_switch(Node *node, bool is_up);
void backhaul_drop_messages(Node *node);

void backhaul_publish(Node *gateway, const uint8_t *bytes, size_t count);
void backhaul_on_timer(Node *gateway);

#endif
