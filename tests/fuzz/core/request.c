/* Feeds the core any requests from its client, between packets, ticks and reboots. Whatever they
 * are, the governor stays at least as tight as it was built. */
#include "tests/fuzz/core/device.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Few fuzzers would spell a setting's name, so one that follows this byte is spelt for them. */
#define SETTING_FOLLOWS 0x80

static void ask(Device *device, Input request)
{
    uint8_t *copy = malloc(request.left ? request.left : 1); /* So a read past its end is seen. */
    assert(copy);
    memcpy(copy, request.next, request.left);
    const uint32_t reports = device->reports;
    device->wait_ms = nara_core.control(device->state, copy, request.left, device->now_ms);
    assert(device->reports > reports);
    free(copy);
}

static void set(Device *device, Input *input)
{
    const char *name = nara_core.settings[input_byte(input) % nara_core.setting_count].name;
    const Input varint = input_take(input, 1 + input_byte(input) % 5U);
    const uint8_t length = (uint8_t)strlen(name);
    uint8_t bytes[NARA_PAYLOAD_MAX_BYTES] = { 0x22, length + 3 + varint.left, 0x0A, length };
    memcpy(bytes + 4, name, length + 1);
    bytes[4 + length] = 0x10;
    memcpy(bytes + 5 + length, varint.next, varint.left);
    ask(device, (Input){ bytes, 5 + length + varint.left });
}

static void check_governor(const Device *device)
{
    static const char *const ceilings[] = { "budget_permille", "transmit_ppm", "busy_percent",
                                            "silent_percent" };
    for (size_t i = 0; i < nara_core.setting_count; i++) {
        const NaraSettingInfo *info = &nara_core.settings[i];
        assert(device->settings[i] >= info->min && device->settings[i] <= info->max);
        assert(device->settings[i] || strcmp(info->name, "governor") != 0);
        for (size_t k = 0; k < sizeof ceilings / sizeof ceilings[0]; k++) {
            assert(device->settings[i] <= info->default_value ||
                   strcmp(info->name, ceilings[k]) != 0);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    Input input = { bytes, count };
    Device *device = device_new(input_byte(&input) | VARIANT_GOVERNED);
    device_boot(device);
    while (input.left > 0) {
        const uint8_t control = input_byte(&input);
        if (control & SETTING_FOLLOWS) {
            set(device, &input);
        } else {
            ask(device, input_take(&input, input_byte(&input)));
        }
        Input script = input_take(&input, control % 32U);
        device_play(device, &script);
        check_governor(device);
    }
    device_free(device);
    return 0;
}
