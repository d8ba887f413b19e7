/* Log-normal fading, drawn for each frame at each receiver. A draw is a pure function of the two,
 * so a frame has the same strength as a signal and as interference without being stored. */
#ifndef MODELS_RADIO_FADING_H
#define MODELS_RADIO_FADING_H

#include <stdint.h>

#define FADING_LEVEL_BITS 10
#define FADING_LEVELS (1 << FADING_LEVEL_BITS)

typedef struct {
    float factors[FADING_LEVELS]; /* Equally likely. */
} Fading;

void fading_init(Fading *fading, double sigma_db);
/* The most that a draw can add: about 3.3 standard deviations. */
double fading_peak_db(double sigma_db);

/* Both keys are random bits, so one multiplication mixes them well enough. */
static inline float fading_factor(const Fading *fading, uint64_t frame_key, uint64_t receiver_key)
{
    const uint64_t mixed = (frame_key ^ receiver_key) * ((frame_key + receiver_key) >> 7 | 1);
    return fading->factors[mixed >> (64 - FADING_LEVEL_BITS)];
}

#endif
