/* The frames that are on the air, and those that overlapped one which still is, in order of start.
 * They are numbered upward, and the numbers may wrap. */
#ifndef MODELS_RADIO_TRANSMISSIONS_H
#define MODELS_RADIO_TRANSMISSIONS_H

#include "models/radio/links.h"

/* A frame as others meet it. */
typedef struct {
    int64_t start_us;
    int64_t end_us;
    uint64_t random_key;
    const LinkWord *words; /* Its sender's row. */
    const float *signals_mw;
    /* Enough to tell at a glance that it is too far to matter. */
    double x_m;
    double y_m;
    float near_radius_m;
    float radius_m;
    uint32_t sender;
    uint32_t first_overlap; /* The oldest frame that was on the air when this began. */
    bool is_over;
} Transmission;

typedef struct {
    Transmission *ring;
    uint32_t mask;
    uint32_t oldest; /* Of those on the air. */
    uint32_t next;
} Transmissions;

/* The frames that overlap one frame and are near enough to matter, in order of start. */
typedef struct {
    uint32_t own;
    uint32_t unseen; /* The first frame that has not been considered. */
    uint32_t count;
    uint32_t capacity;
    uint32_t *numbers;
} Overlaps;

Transmissions transmissions_new(void);
void transmissions_clear(Transmissions *transmissions);

static inline Transmission *transmissions_at(const Transmissions *transmissions, uint32_t number)
{
    return &transmissions->ring[number & transmissions->mask];
}

/* Starts `overlaps` afresh, keeping its memory, which the caller frees with g_free(). */
void transmissions_begin(Transmissions *transmissions, const Transmission *transmission,
                         Overlaps *overlaps);
/* Adds those that have begun since the last call. The frame must still be on the air. */
void transmissions_gather(const Transmissions *transmissions, Overlaps *overlaps);
void transmissions_end(Transmissions *transmissions, const Overlaps *overlaps);

#endif
