/* What air.c, which follows the frames, shares with capture.c, which judges their overlaps. */
#ifndef MODELS_RADIO_AIR_STATE_H
#define MODELS_RADIO_AIR_STATE_H

#include "models/radio/air.h"
#include "models/radio/fading.h"

/* A frame as others meet it. */
typedef struct {
    int64_t start_us;
    int64_t end_us;
    uint64_t luck;
    uint32_t sender;
} Burst;

typedef struct Frame {
    Burst burst;
    uint32_t bytes;
    int64_t locked_us; /* A receiver that heard it from the start has locked on by then. */
    int64_t needed_us; /* From here on it must be heard: the last symbols of the preamble. */
    int64_t header_us; /* The end of its LoRa header. */
    Burst *overlaps;   /* Those near enough to matter, in order of start. */
    uint32_t overlap_count;
    uint32_t overlap_capacity;
    Arrival *arrivals;
    uint32_t arrival_count;
    uint32_t arrival_capacity;
    struct Frame *next_spare;
} Frame;

/* What every frame that might reach a radio reads of it; kept small for the cache. */
typedef struct {
    uint64_t key;
    float sensitivity_mw;
    float noticed_mw; /* The least signal that has any effect beyond interference. */
} Antenna;

typedef struct {
    int64_t on_since_us; /* NEVER_US while off. */
    int64_t sent_from_us;
    int64_t sent_until_us;
    int64_t heard_until_us; /* The latest end of any arrival. */
    /* Busy before `earlier`, and between `from` and `until`. A new frame takes time to be noticed,
     * which can leave one gap. */
    int64_t busy_earlier_us;
    int64_t busy_from_us;
    int64_t busy_until_us;
    Frame *locked_frame; /* Or NULL. */
    uint32_t locked_arrival;
    uint32_t arrivals;
    float needed_mw; /* Sensitivity, with any rise in the noise. */
    float sensed_mw; /* The same for CAD. */
    float noise_mw;
    float flawless_mw; /* Above this, noise does no harm. */
    float capped_mw;   /* Above this, the reported SNR is at its cap. */
    float injected_loss;
    uint32_t side;
} Radio;

/* A frame on the air, with what is needed to tell at a glance that it is too far to matter. */
typedef struct {
    double x_m;
    double y_m;
    float near_radius_m;
    float radius_m;
    Frame *frame;
} Active;

typedef struct {
    const Burst *burst;
    float signal_mw;
} Interferer;

struct Air {
    const Station *stations;
    const Links *links;
    Reception reception;
    float capture_ratio;
    Fading fading;
    Antenna *antennas;
    Radio *radios;
    Active *active; /* In order of start. */
    uint32_t active_count;
    Frame *spare_frames;
    Interferer *interferers; /* Scratch space for capture_ruined_at_us(). */
    uint32_t interferer_capacity;
};

/* When interference first ruins the frame at the arrival's receiver, by the frames that have begun
 * so far; NEVER_US if it does not. */
int64_t capture_ruined_at_us(Air *air, const Frame *frame, const Arrival *arrival);

#endif
