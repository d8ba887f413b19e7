/* A node's Meshtastic settings: `radio` and `traffic`. */
#include "inputs/settings/rows.h"

#define INTERVAL RANGE(SECOND_US, YEAR_US), .words = { { "auto", AUTO_US }, { "never", NEVER_US } }

static const void *region_at(const MeshFirmware *firmware, size_t index)
{
    return index < firmware->region_count ? &firmware->regions[index] : NULL;
}

static const void *preset_at(const MeshFirmware *firmware, size_t index)
{
    return index < firmware->preset_count ? &firmware->presets[index] : NULL;
}

const Setting radio_settings[] = {
    { "region", SETTING_ITEM, "EU_868", FIELD(RadioSettings, region), .item = region_at,
      .is_in_node_files = true, .help = "Sets the band, the power limit and the duty cycle." },
    { "preset", SETTING_ITEM, "LONG_FAST", FIELD(RadioSettings, preset), .item = preset_at,
      .is_in_node_files = true,
      .help = "One that is wider than the band falls back to LONG_FAST, as in the firmware." },
    { "hop_limit", SETTING_NUMBER, "3", FIELD(RadioSettings, hop_limit), RANGE(0, 7),
      .is_in_node_files = true, .help = "How many times a node's packets may be relayed." },
    { "slot", SETTING_NUMBER, "auto", FIELD(RadioSettings, slot), RANGE(0, 1000), AUTO(0),
      .help =
          "The frequency slot, which must lie in the band. Auto or 0: from the channel's name." },
    { "channel", SETTING_NAME, "default", FIELD(RadioSettings, channel),
      .words = { { "default", 0 } }, .help = "The name of a private primary channel." },
    { "power_dbm", SETTING_NUMBER, "auto", FIELD(RadioSettings, power_dbm), RANGE(-30, 40),
      AUTO(NAN), .help = "At the antenna connector. Auto: the most that region and chip allow." },
    { "coding_rate", SETTING_NUMBER, "auto", FIELD(RadioSettings, coding_rate), RANGE(5, 8),
      AUTO(0), .help = "5 is 4/5. Auto: the preset's." },
    { "preamble_symbols", SETTING_NUMBER, "auto", FIELD(RadioSettings, preamble_symbols),
      RANGE(6, 1000), AUTO(0), .help = "Auto: the firmware's." },
    { "override_duty_cycle", SETTING_FLAG, "false", FIELD(RadioSettings, override_duty_cycle),
      .help = "Ignores the region's duty cycle." },
    { "rebroadcast", SETTING_CHOICE, "auto", FIELD(RadioSettings, rebroadcast),
      .choices = rebroadcast_names,
      .help = "Which packets are relayed. Auto: the role's. A router cannot have NONE." },
    { "noise_floor_dbm", SETTING_NUMBER, "auto", FIELD(RadioSettings, noise_floor_dbm),
      RANGE(-200, -30), AUTO(NAN), .help = "Auto: thermal noise plus the chip's own." },
    { "sensitivity_dbm", SETTING_NUMBER, "auto", FIELD(RadioSettings, sensitivity_dbm),
      RANGE(-200, -30), AUTO(NAN), .help = "Auto: the datasheet's, moved with the noise floor." },
    { "snr_cap_db", SETTING_NUMBER, "auto", FIELD(RadioSettings, snr_cap_db), RANGE(-20, 100),
      AUTO(NAN), .help = "The highest SNR that is reported. Auto: the chip's." },
    { 0 },
};

const Setting traffic_settings[] = {
    { "background", SETTING_FLAG, "true", FIELD(TrafficSettings, background),
      .help = "False: no periodic broadcasts at all." },
    { "nodeinfo_every", SETTING_DURATION, "auto", FIELD(TrafficSettings, nodeinfo_every_us),
      INTERVAL, .help = "Auto: the role's." },
    { "position_every", SETTING_DURATION, "auto", FIELD(TrafficSettings, position_every_us),
      INTERVAL, .help = "Auto: the role's." },
    { "smart_position", SETTING_FLAG, "true", FIELD(TrafficSettings, smart_position),
      .help = "A node that has moved sends its position early, if its role does that." },
    { "position_bits", SETTING_NUMBER, "13", FIELD(TrafficSettings, position_bits), RANGE(10, 32),
      .help =
          "The precision of positions. At 13, only a move into another cell of 5.8 km counts." },
    { "telemetry_every", SETTING_DURATION, "auto", FIELD(TrafficSettings, telemetry_every_us),
      INTERVAL, .help = "Auto: off, as in the firmware." },
    { "neighborinfo_every", SETTING_DURATION, "auto", FIELD(TrafficSettings, neighborinfo_every_us),
      INTERVAL, .is_in_node_files = true,
      .help = "Auto: off. It goes on the air only off the default channel." },
    { "scale_intervals", SETTING_FLAG, "true", FIELD(TrafficSettings, scale_intervals),
      .help = "False: like older firmware, which ignores the size of the mesh." },
    { "text_every", SETTING_DURATION, "4h", FIELD(TrafficSettings, text_every_us),
      RANGE(100 * MILLISECOND_US, YEAR_US), .words = { { "never", NEVER_US } },
      .help = "The mean of the random gaps between one person's messages." },
    { "text_bytes", SETTING_NUMBER, "40", FIELD(TrafficSettings, text_bytes), RANGE(1, 200),
      .help = "The length of a message's text." },
    { "direct_percent", SETTING_NUMBER, "30", FIELD(TrafficSettings, direct_percent), RANGE(0, 100),
      .help = "The share of messages that go to one node. The rest are broadcasts." },
    { "broadcast_ack", SETTING_FLAG, "false", FIELD(TrafficSettings, broadcast_ack),
      .help = "Broadcast texts ask for an acknowledgement too, and so are retried." },
    { 0 },
};

const Section traffic_section = {
    "traffic",
    TABLES(traffic_settings),
    .place = "under traffic",
    .introduction = "What each node sends besides the game. At the top level, or for one group.",
};
