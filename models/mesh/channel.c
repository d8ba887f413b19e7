#include "models/mesh/channel.h"

#include "models/random.h"

#include <glib.h>

MeshChannel mesh_channel(const char *name, const MeshPreset *preset)
{
    MeshChannel channel = {
        .id = CHANNEL_DEFAULT,
        .key_bytes = 16,
        .key = { 0xd4, 0xf1, 0xbb, 0x3a, 0x20, 0x29, 0x07, 0x59, 0xf0, 0xbc, 0xff, 0xab, 0xcf, 0x4e,
                 0x69, 0x01 },
    };
    if (name) {
        channel.id = g_quark_from_string(name);
        channel.key_bytes = CHANNEL_KEY_MAX_BYTES;
        Random random = random_stream(0, 0, name);
        random_fill(&random, channel.key, channel.key_bytes);
    }
    for (const char *c = name ? name : preset->channel_name; *c; c++) {
        channel.hash ^= (uint8_t)*c;
    }
    for (uint32_t i = 0; i < channel.key_bytes; i++) {
        channel.hash ^= channel.key[i];
    }
    return channel;
}
