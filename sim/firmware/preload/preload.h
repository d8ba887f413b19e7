/* The library that narasim preloads into a firmware, as its clock, its SX1262 and its network.
 * It knows nothing of the channel: all that crosses the air goes through the mailbox. */
#ifndef SIM_FIRMWARE_PRELOAD_PRELOAD_H
#define SIM_FIRMWARE_PRELOAD_PRELOAD_H

#include "sim/firmware/preload/mailbox.h"

#include <dlfcn.h>
#include <stddef.h>

#define PRELOAD_NEVER_US (INT64_MAX / 2)

/* Takes the place of the function that has this symbol, whatever the C library's headers call it.
 */
#define REPLACES(symbol, type, name, ...)                                                          \
    __attribute__((visibility("default"))) type name(__VA_ARGS__) __asm__(#symbol);                \
    type name(__VA_ARGS__)
#define ALSO_REPLACES(symbol, name, original)                                                      \
    __attribute__((visibility("default"),                                                          \
                   alias(#original))) extern __typeof__(name) also_##symbol __asm__(#symbol)
#define UNUSED __attribute__((unused))

/* The function that a replacement hides. */
#define HIDDEN(symbol, name)                                                                       \
    __extension__({                                                                                \
        static __typeof__(name) *hidden;                                                           \
        hidden ? hidden : (hidden = (__typeof__(name) *)dlsym(RTLD_NEXT, #symbol));                \
    })

/* turns.c */
extern Mailbox *mailbox; /* Use attached() where another library's constructor may come first. */
Mailbox *attached(void);
void pause_for(Pause pause);
void put_output(OutputKind kind, const void *bytes, size_t count);
/* Time that is spent at work. */
void spend_us(int64_t duration_us);
/* Returns whether the chip's interrupt ended it early. */
bool idle_until(int64_t until_us, bool heeds_interrupt);
uint8_t random_byte(void);

/* threads.c: lets the others run. Returns whether `condition`, which may be NULL, was signalled. */
bool thread_sleep_until(int64_t until_us, const void *condition);

/* sx1262.c */
void sx1262_transfer(const uint8_t *command, uint8_t *answer, size_t count);
void sx1262_take_inputs(void);
bool sx1262_is_interrupting(void);
/* PRELOAD_NEVER_US if it is not scanning. */
int64_t sx1262_scan_end_us(void);

/* pins.c: whether the interrupt pin has fallen since it was last read. True once for each fall. */
bool pins_take_unseen_fall(void);

/* network.c: an open file that does nothing, to stand for a device or a socket. */
int dummy_file(void);

#endif
