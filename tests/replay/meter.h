/* Counts instructions under QEMU, whose -icount makes each take the same virtual time. */
#ifndef TESTS_REPLAY_METER_H
#define TESTS_REPLAY_METER_H

#include <stdbool.h>
#include <stdint.h>

/* False if it miscounts a known run of instructions, as it does without the right -icount. */
bool meter_start(void);
/* The instructions since the previous lap. At most a thousand million. */
uint32_t meter_lap(void);

#endif
