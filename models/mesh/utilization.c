#include "models/mesh/utilization.h"

#include "models/units.h"

#define CHANNEL_BUCKET_US (10 * SECOND_US)

/* Moves to the bucket that holds `now_us`, emptying those that come round again.
 * Returns the airtime that they held. */
static inline uint32_t rotate(uint32_t *buckets_ms, uint32_t count, int64_t bucket_us,
                              uint32_t *place, int64_t *until_us, int64_t now_us)
{
    if (now_us < *until_us) {
        return 0;
    }
    const int64_t steps = (now_us - *until_us) / bucket_us + 1;
    *until_us += steps * bucket_us;
    uint32_t dropped_ms = 0;
    for (int64_t step = 0; step < steps && step < count; step++) {
        *place = *place + 1 == count ? 0 : *place + 1;
        dropped_ms += buckets_ms[*place];
        buckets_ms[*place] = 0;
    }
    return dropped_ms;
}

static void rotate_channel(Utilization *meter, int64_t now_us)
{
    rotate(meter->channel_ms, CHANNEL_BUCKETS, CHANNEL_BUCKET_US, &meter->channel_place,
           &meter->channel_until_us, now_us);
}

static void rotate_transmit(Utilization *meter, int64_t now_us)
{
    meter->transmit_total_ms -= rotate(meter->transmit_ms, TRANSMIT_BUCKETS, MINUTE_US,
                                       &meter->transmit_place, &meter->transmit_until_us, now_us);
}

/* How much longer the bucket that is `age` before the current one keeps its contents. */
static int64_t life_left_ms(const Utilization *meter, int64_t now_us, uint32_t age)
{
    return (meter->channel_until_us + (CHANNEL_BUCKETS - 1 - age) * CHANNEL_BUCKET_US - now_us) /
           MILLISECOND_US;
}

static int64_t elapsed_ms2(Utilization *meter, int64_t now_us)
{
    rotate_channel(meter, now_us);
    int64_t total_ms2 = meter->booked_ms2;
    for (uint32_t age = 0; age < CHANNEL_BUCKETS; age++) {
        const uint32_t place = (meter->channel_place + CHANNEL_BUCKETS - age) % CHANNEL_BUCKETS;
        total_ms2 -= meter->channel_ms[place] * life_left_ms(meter, now_us, age);
    }
    return total_ms2;
}

void utilization_restart(Utilization *meter, int64_t now_us, int64_t boot_us)
{
    *meter = (Utilization){
        .booked_ms2 = elapsed_ms2(meter, now_us),
        .channel_until_us = boot_us + CHANNEL_BUCKET_US,
        .transmit_until_us = boot_us + MINUTE_US,
    };
}

void utilization_book_reception(Utilization *meter, int64_t now_us, uint32_t airtime_ms)
{
    rotate_channel(meter, now_us);
    meter->channel_ms[meter->channel_place] += airtime_ms;
    meter->booked_ms2 += airtime_ms * life_left_ms(meter, now_us, 0);
}

void utilization_book_transmission(Utilization *meter, int64_t now_us, uint32_t airtime_ms)
{
    utilization_book_reception(meter, now_us, airtime_ms);
    rotate_transmit(meter, now_us);
    meter->transmit_ms[meter->transmit_place] += airtime_ms;
    meter->transmit_total_ms += airtime_ms;
}

double utilization_channel_percent(Utilization *meter, int64_t now_us)
{
    rotate_channel(meter, now_us);
    uint32_t total_ms = 0;
    for (uint32_t i = 0; i < CHANNEL_BUCKETS; i++) {
        total_ms += meter->channel_ms[i];
    }
    return total_ms / 600.0;
}

double utilization_transmit_percent(Utilization *meter, int64_t now_us)
{
    rotate_transmit(meter, now_us);
    return meter->transmit_total_ms / 36000.0;
}

double utilization_integral(Utilization *meter, int64_t now_us)
{
    return (double)elapsed_ms2(meter, now_us) / 600.0 / 1000.0;
}
