/* What the firmware's own files call. add-to-meshtastic puts one line for each into them. */
#ifndef NARA_PORTS_MESHTASTIC_NARA_HOOKS_H
#define NARA_PORTS_MESHTASTIC_NARA_HOOKS_H

#include "mesh/generated/meshtastic/mesh.pb.h"

/* Before RoutingModule is made, which must be the last. */
void naraSetUp();

/* CORE_PORTNUMS_ONLY, a ROUTER's default, is about to drop this packet. The node still relays none
 * of them, but its own game and its owner's requests get through. */
void naraHearFiltered(const meshtastic_MeshPacket &packet);

/* For a packet from the mesh. Any sender can claim this node's number, so a client could not tell
 * such a packet from the module's reports. */
bool naraKeepsFromClient(const meshtastic_MeshPacket &packet);

#endif
