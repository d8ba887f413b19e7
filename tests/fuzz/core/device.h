/* One core on a bare device, for the fuzzers. It aborts if the core breaks its platform's rules. */
#ifndef TESTS_FUZZ_CORE_DEVICE_H
#define TESTS_FUZZ_CORE_DEVICE_H

#include "nara/nara.h"

typedef struct {
    const uint8_t *next;
    size_t left;
} Input;

/* 0 past the end. */
uint8_t input_byte(Input *input);
/* Takes `count` bytes, or as many as are left. */
Input input_take(Input *input, size_t count);

typedef struct {
    uint8_t bytes[NARA_STORAGE_SLOT_BYTES];
    size_t length;
} Slot;

typedef struct {
    NaraPlatform platform;
    uint32_t settings[NARA_SETTINGS_MAX];
    NaraMode mode;
    void *state;
    uint32_t now_ms;
    uint32_t wait_ms;
    uint32_t draws;
    uint32_t reports;
    bool has_clock;
    Slot slots[NARA_STORAGE_SLOTS];
} Device;

#define VARIANT_GOVERNED 1

/* The bits of `variant` choose the mode, the governor, the dialect and the wall clock. */
Device *device_new(uint8_t variant);
void device_free(Device *device);
void device_boot(Device *device);
void device_tick(Device *device, unsigned count);
/* Reads `input` to its end as a script of packets, shots, waits and reboots. */
void device_play(Device *device, Input *input);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

#endif
