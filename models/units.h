/* Simulated time is an int64_t of microseconds since the run began; a warm-up is before zero. */
#ifndef MODELS_UNITS_H
#define MODELS_UNITS_H

#include <stdint.h>

#define MILLISECOND_US INT64_C(1000)
#define SECOND_US (1000 * MILLISECOND_US)
#define MINUTE_US (60 * SECOND_US)
#define HOUR_US (60 * MINUTE_US)
#define DAY_US (24 * HOUR_US)
#define YEAR_US (366 * DAY_US) /* The longest. */

/* As a time or as an interval. Both leave room to add any real time without overflow. */
#define NEVER_US (INT64_C(1) << 61)
#define LONG_AGO_US (-NEVER_US)

#endif
