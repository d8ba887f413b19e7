/* Channel utilisation and the node's own share of the air, as the firmware counts them
 * (airtime.cpp): whole frames, booked when they end, in buckets that are aligned to the boot. */
#ifndef MODELS_MESH_UTILIZATION_H
#define MODELS_MESH_UTILIZATION_H

#include <stdint.h>

#define CHANNEL_BUCKETS 6   /* Of 10 s. */
#define TRANSMIT_BUCKETS 60 /* Of a minute. */

/* What every reception touches comes last, beside the rest of a node that it touches. */
typedef struct {
    uint32_t transmit_ms[TRANSMIT_BUCKETS];
    uint32_t transmit_place;
    uint32_t transmit_total_ms;
    int64_t transmit_until_us;
    int64_t channel_until_us; /* The end of the current bucket. */
    /* Airtime times how long it stays in the buckets, for every frame so far, in ms times ms. */
    int64_t booked_ms2;
    uint32_t channel_place;
    uint32_t channel_ms[CHANNEL_BUCKETS];
} Utilization;

/* Empties the buckets, as a boot does, but keeps the integral. A zeroed struct may be restarted. */
void utilization_restart(Utilization *meter, int64_t now_us, int64_t boot_us);
void utilization_book_reception(Utilization *meter, int64_t now_us, uint32_t airtime_ms);
void utilization_book_transmission(Utilization *meter, int64_t now_us, uint32_t airtime_ms);

/* Over the last 50 to 60 s, but always divided by 60 s. */
double utilization_channel_percent(Utilization *meter, int64_t now_us);
double utilization_transmit_percent(Utilization *meter, int64_t now_us);
/* The integral of utilization_channel_percent() over all time so far, in percent times seconds. */
double utilization_integral(Utilization *meter, int64_t now_us);

#endif
