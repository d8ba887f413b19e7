/* The core's callbacks, each bound to the firmware function that has its answer. */
#ifndef NARA_PORTS_MESHTASTIC_NARA_SERVICES_H
#define NARA_PORTS_MESHTASTIC_NARA_SERVICES_H

extern "C" {
#include "nara/nara.h"
}

/* All but `show`; none uses the context. Call it once, after the firmware's setup(). */
NaraPlatform naraServices();

#endif
