#include "models/mesh/settings.h"

#include <math.h>

const char *const rebroadcast_names[REBROADCAST_COUNT + 1] = {
    "auto", "ALL", "ALL_SKIP_DECODING", "LOCAL_ONLY", "KNOWN_ONLY", "CORE_PORTNUMS_ONLY", "NONE",
};

static uint32_t djb2(const char *text)
{
    uint32_t hash = 5381;
    for (; *text; text++) {
        hash = hash * 33 + (unsigned char)*text;
    }
    return hash;
}

Modem modem_configure(const MeshFirmware *firmware, const RadioSettings *radio)
{
    const MeshRegion *region = radio->region;
    const uint32_t band_hz = (region->end_khz - region->start_khz) * 1000;
    const MeshPreset *preset =
        radio->preset->bandwidth_hz <= band_hz ? radio->preset : &firmware->presets[0];
    Modem modem = {
        .preset = preset,
        .duty_limit_percent = radio->override_duty_cycle ? 100 : region->duty_limit_percent,
        .lora = { .spreading_factor = preset->spreading_factor,
                  .bandwidth_hz = preset->bandwidth_hz,
                  .coding_rate = radio->coding_rate ? radio->coding_rate : preset->coding_rate,
                  .preamble_symbols = firmware->preamble_symbols },
    };
    double slot_symbols = firmware->slot_symbols;
    double chip_limit_dbm = firmware->chip_power_limit_dbm;
    if (region->is_wide) {
        modem.lora.bandwidth_hz = preset->bandwidth_hz * firmware->wide_bandwidth_factor;
        modem.lora.preamble_symbols = firmware->wide_preamble_symbols;
        slot_symbols = firmware->wide_slot_symbols;
        chip_limit_dbm = firmware->wide_chip_power_limit_dbm;
    }
    if (radio->preamble_symbols) {
        modem.lora.preamble_symbols = radio->preamble_symbols;
    }

    modem.slot_count = band_hz / modem.lora.bandwidth_hz;
    const uint32_t default_index = djb2(preset->channel_name) % modem.slot_count;
    const uint32_t named_index = radio->channel ? djb2(radio->channel) : default_index;
    const uint32_t index = (radio->slot ? radio->slot - 1 : named_index) % modem.slot_count;
    modem.slot = index + 1;
    modem.frequency_hz = region->start_khz * 1e3 + (index + 0.5) * modem.lora.bandwidth_hz;
    modem.is_default_channel = !radio->channel && index == default_index;

    /* fmin() passes over a NAN, which leaves the region's limit. */
    modem.power_dbm = fmin(fmin(radio->power_dbm, region->power_limit_dbm), chip_limit_dbm);
    modem.slot_time_ms =
        slot_symbols * lora_symbol_us(&modem.lora) / 1e3 + firmware->slot_turnaround_ms;
    return modem;
}
