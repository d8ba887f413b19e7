/* All that differs between Meshtastic 2.7 and 2.8 for this module. */
#ifndef NARA_PORTS_MESHTASTIC_NARA_VERSIONS_H
#define NARA_PORTS_MESHTASTIC_NARA_VERSIONS_H

#include "MeshRadio.h"
#include "NodeDB.h"

#include <algorithm>

namespace nara_versions
{

/* The firmware gives its version only as text. This came with 2.8's flat node entries. */
#ifdef meshtastic_NodeInfoLite_public_key_tag

inline uint8_t roleOf(const meshtastic_NodeInfoLite &node)
{
    return node.role;
}

inline bool hasKey(const meshtastic_NodeInfoLite &node)
{
    meshtastic_NodeInfoLite_public_key_t key;
    return nodeDB->copyPublicKey(node.num, key);
}

inline bool isViaMqtt(const meshtastic_NodeInfoLite &node)
{
    return nodeInfoLiteViaMqtt(&node);
}

inline float dutyCyclePercent()
{
    return getEffectiveDutyCycle();
}

inline uint8_t codingRate(uint8_t ofPreset, uint8_t configured)
{
    return std::max(ofPreset, configured);
}

#else

inline uint8_t roleOf(const meshtastic_NodeInfoLite &node)
{
    return node.user.role;
}

inline bool hasKey(const meshtastic_NodeInfoLite &node)
{
    return node.user.public_key.size == sizeof node.user.public_key.bytes;
}

inline bool isViaMqtt(const meshtastic_NodeInfoLite &node)
{
    return node.via_mqtt;
}

inline float dutyCyclePercent()
{
    return myRegion->dutyCycle;
}

inline uint8_t codingRate(uint8_t, uint8_t configured)
{
    return configured;
}

#endif

} // namespace nara_versions

#endif
