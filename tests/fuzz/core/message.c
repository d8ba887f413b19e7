/* Feeds the core any payloads, from any senders, between ticks and reboots. */
#include "tests/fuzz/core/device.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    Input input = { bytes, count };
    Device *device = device_new(input_byte(&input));
    device_boot(device);
    device_play(device, &input);
    device_free(device);
    return 0;
}
