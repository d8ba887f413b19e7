/* What the tests of devices share. */
#ifndef TESTS_MODELS_DEVICE_SUPPORT_H
#define TESTS_MODELS_DEVICE_SUPPORT_H

#include "models/device/device.h"
#include "models/units.h"

#include <criterion/criterion.h>
#include <math.h>

#define expect_near(actual, expected, tolerance)                                                   \
    cr_expect_float_eq(actual, expected, tolerance, "%s is %.9g, not %.9g", #actual,               \
                       (double)(actual), (double)(expected))

Board board_named(const char *name);
/* Full, with the role's default timeouts, a 500 mA charger for 8 h and 12 h of daylight. */
PowerSettings powered_by(PowerSource source);
/* Both are on and idle at time 0, which is midnight. */
Device *settled_client(Board board, PowerSettings settings);
Device *settled_router(Board board, PowerSettings settings);

double used_mah(Device *device, int64_t now_us, ChargeCause cause);
double total_used_mah(Device *device, int64_t now_us);
/* In mA times seconds, which is easier to check by eye. */
double used_mas(Device *device, int64_t now_us, ChargeCause cause);

/* Checks the device whenever it asks, from from_us, and does what it first asks for. Returns the
 * time of that, or NEVER_US if it asks for nothing up to limit_us. */
int64_t run_until(Device *device, DeviceAction expected, int64_t from_us, int64_t limit_us);

#endif
