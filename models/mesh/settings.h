/* What an owner can set on a Meshtastic node, and what the firmware makes of the radio's part. */
#ifndef MODELS_MESH_SETTINGS_H
#define MODELS_MESH_SETTINGS_H

#include "models/mesh/firmware.h"
#include "models/radio/lora.h"

/* An interval that is left to the role's default. Other `auto` values are NAN or 0, as noted. */
#define AUTO_US INT64_C(-1)

typedef struct {
    const MeshRegion *region;
    const MeshPreset *preset;
    uint32_t hop_limit;
    uint32_t slot;             /* From 1; 0 takes it from the channel's name. */
    uint32_t coding_rate;      /* 5 to 8; 0 is the preset's. */
    uint32_t preamble_symbols; /* 0 is the firmware's. */
    double power_dbm;          /* NAN is the region's limit. The chip's limit caps it. */
    char *channel;             /* The name of a private primary channel; NULL is the default one. */
    bool override_duty_cycle;
    Rebroadcast rebroadcast;

    double noise_floor_dbm; /* NAN is thermal noise plus the chip's own. */
    double sensitivity_dbm; /* NAN is the datasheet's, moved with the noise floor. */
    double snr_cap_db;      /* The highest SNR that is reported; NAN is the chip's. */
} RadioSettings;

/* Intervals may be NEVER_US; those of the background may be AUTO_US. */
typedef struct {
    bool background; /* False: no periodic broadcasts at all. */
    int64_t nodeinfo_every_us;
    int64_t position_every_us;
    int64_t telemetry_every_us;    /* Auto is off, as in the firmware. */
    int64_t neighborinfo_every_us; /* Auto is off. On the air only off the default channel. */
    bool smart_position;
    uint32_t position_bits; /* The precision of the channel's positions. */
    bool scale_intervals;   /* False: older firmware, which ignores the size of the mesh. */

    int64_t text_every_us; /* The mean of exponential gaps. */
    uint32_t text_bytes;
    double direct_percent;
    bool broadcast_ack; /* Broadcast texts ask for an acknowledgement too, and so are retried. */
} TrafficSettings;

typedef struct {
    LoraParams lora;
    const MeshPreset *preset; /* LONG_FAST, if the chosen one is wider than the band. */
    uint32_t slot;
    uint32_t slot_count;
    double frequency_hz;
    double power_dbm;
    uint32_t slot_time_ms;
    uint32_t duty_limit_percent; /* 100 if the owner overrides it. */
    bool is_default_channel;     /* The default name and key, on the default slot. */
} Modem;

static inline Rebroadcast rebroadcast_of(const MeshRole *role, const RadioSettings *radio)
{
    return radio->rebroadcast == REBROADCAST_BY_ROLE ? role->rebroadcast : radio->rebroadcast;
}

static inline bool rebroadcast_relays(Rebroadcast rebroadcast, const MeshRole *role)
{
    return role->relay != RELAY_NEVER && rebroadcast != REBROADCAST_NONE;
}

static inline bool rebroadcast_relays_other_channels(Rebroadcast rebroadcast)
{
    return rebroadcast != REBROADCAST_LOCAL_ONLY && rebroadcast != REBROADCAST_KNOWN_ONLY;
}

static inline bool traffic_has_same_intervals(const TrafficSettings *a, const TrafficSettings *b)
{
    return a->background == b->background && a->nodeinfo_every_us == b->nodeinfo_every_us &&
           a->position_every_us == b->position_every_us &&
           a->telemetry_every_us == b->telemetry_every_us &&
           a->neighborinfo_every_us == b->neighborinfo_every_us;
}

/* RadioInterface::applyModemConfig. A slot beyond the band wraps round, as it does there. */
Modem modem_configure(const MeshFirmware *firmware, const RadioSettings *radio);

#endif
