/* A core with a fault for a hunt to find: it invites one node at every boot, and so twice in a day
 * if it is rebooted. With `crashes`, a second boot crashes instead. */
#include "nara/nara.h"

#include <stdlib.h>

static const NaraSettingInfo settings[] = {
    { "reinvite_after", "Ignored.", NARA_SETTING_DURATION_MS, 86400000, 0, 86400000, NULL },
    { "crashes", "On a reboot.", NARA_SETTING_FLAG, 0, 0, 1, NULL },
};
static const NaraEventInfo events[] = { { .name = "invite_sent" } };

static uint32_t rest(void *state, uint32_t now_ms)
{
    (void)state;
    (void)now_ms;
    return 3600000;
}

static uint32_t boot(void *state, const NaraConfig *config, uint32_t now_ms)
{
    const NaraPlatform *platform = config->platform;
    NaraNode node;
    uint8_t mark = 0;
    if (config->settings[1] && platform->storage_read(platform->context, 0, 0, &mark, 1)) {
        abort();
    }
    platform->storage_write(platform->context, 0, 0, &mark, 1);
    if (platform->node_at(platform->context, 0, &node)) {
        platform->event(platform->context, &(NaraEvent){ .peer = node.number });
    }
    return rest(state, now_ms);
}

static uint32_t receive(void *state, const NaraPacket *packet, uint32_t now_ms)
{
    (void)packet;
    return rest(state, now_ms);
}

const NaraCore nara_core = {
    .interface_version = NARA_INTERFACE_VERSION,
    .state_bytes = 1,
    .settings = settings,
    .setting_count = sizeof settings / sizeof settings[0],
    .events = events,
    .event_count = sizeof events / sizeof events[0],
    .boot = boot,
    .receive = receive,
    .tick = rest,
};
