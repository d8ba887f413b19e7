/* The core's callbacks, each bound to the firmware function that has its answer. */
#ifndef NARA_PORTS_MESHTASTIC_NARA_SERVICES_H
#define NARA_PORTS_MESHTASTIC_NARA_SERVICES_H

#include "MeshTypes.h"

extern "C" {
#include "nara/nara.h"
}

/* All but `show` and `report`; none uses the context. Call it once, after the firmware's setup().
 */
NaraPlatform naraServices();

/* From this node, on the game's port. Null if the firmware has none to spare. */
meshtastic_MeshPacket *naraNewPacket(NodeNum to, const uint8_t *bytes, size_t count);

#endif
