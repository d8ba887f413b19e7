/* A primary channel, which is a name and a key (Channels.cpp). */
#ifndef MODELS_MESH_CHANNEL_H
#define MODELS_MESH_CHANNEL_H

#include "models/mesh/firmware.h"

#define CHANNEL_DEFAULT 0
#define CHANNEL_UNKNOWN UINT32_MAX /* Of a frame from outside that no known key opens. */
#define CHANNEL_KEY_MAX_BYTES 32

typedef struct {
    uint32_t id;  /* Equal for those that share a name and key. */
    uint8_t hash; /* What the header shows. Different channels can share one. */
    uint8_t key_bytes;
    uint8_t key[CHANNEL_KEY_MAX_BYTES];
} MeshChannel;

/* A NULL name gives the preset's default channel. A private one's key follows from its name. */
MeshChannel mesh_channel(const char *name, const MeshPreset *preset);

#endif
