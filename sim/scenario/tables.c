/* A new setting is a field in its struct and a row here. */
#include "sim/scenario/tables.h"

#include "models/units.h"
#include "sim/cheats/cheats.h"

#include <math.h>

#define YEAR_US (366 * DAY_US)

#define RANGE(low, high) .min = (low), .max = (high)
#define AUTO(value) .words = { { "auto", (value) } }
#define INTERVAL RANGE(SECOND_US, YEAR_US), .words = { { "auto", AUTO_US }, { "never", NEVER_US } }
#define CHOICES(...) .choices = ((const char *const[]){ __VA_ARGS__, NULL })
#define SELECTION .form = "a group, a node, a list of them, or all"

const char *const action_names[ACTION_COUNT + 1] = {
    "power-off", "power-on", "reboot", "wipe",          "factory-reset",
    "traffic",   "noise",    "loss",   "text",          "partition",
    "repeat",    "delay",    "tear",   "backhaul-down", "backhaul-up",
};

static const void *firmware_at(G_GNUC_UNUSED const MeshFirmware *firmware, size_t index)
{
    static const MeshFirmware *const versions[] = { &mesh_firmware_2_7, NULL };
    return versions[index];
}

static const void *region_at(const MeshFirmware *firmware, size_t index)
{
    return index < firmware->region_count ? &firmware->regions[index] : NULL;
}

static const void *preset_at(const MeshFirmware *firmware, size_t index)
{
    return index < firmware->preset_count ? &firmware->presets[index] : NULL;
}

static const void *role_at(const MeshFirmware *firmware, size_t index)
{
    return index < firmware->role_count ? &firmware->roles[index] : NULL;
}

static const void *cheat_item(G_GNUC_UNUSED const MeshFirmware *firmware, size_t index)
{
    return cheat_at(index);
}

const Setting run_settings[] = {
    { "name", SETTING_NAME, NULL, FIELD(Scenario, name),
      .help = "The title of reports. By default, the file's name." },
    { "seed", SETTING_SEED, "1", FIELD(Scenario, seed), .help = "Decides every random draw." },
    { "duration", SETTING_DURATION, "24h", FIELD(Scenario, duration_us), RANGE(SECOND_US, YEAR_US),
      .help = "The simulated time that is measured." },
    { "start", SETTING_CHOICE, "settled", FIELD(Scenario, start), CHOICES("settled", "cold"),
      .help = "Settled: as after days of running. Cold: everything boots at time 0." },
    { "warm_up", SETTING_DURATION, "3h", FIELD(Scenario, warm_up_us), RANGE(0, 30 * DAY_US),
      .help = "How long a settled mesh runs, unrecorded, before time 0." },
    { "time_of_day", SETTING_DURATION, "8h", FIELD(Scenario, time_of_day_us), RANGE(0, DAY_US),
      .help = "Since midnight, at time 0." },
    { "sample_every", SETTING_DURATION, "auto", FIELD(Scenario, sample_every_us),
      RANGE(SECOND_US, YEAR_US), AUTO(AUTO_US),
      .help = "The step of the timeline. Auto: a round step of a minute or more that gives at most "
              "150 steps." },
    { "background_scale", SETTING_NUMBER, "auto", FIELD(Scenario, background_scale),
      RANGE(BACKGROUND_SCALE_MIN, BACKGROUND_SCALE_MAX), AUTO(0),
      .help = "Multiplies the rate of every node's periodic broadcasts, and below 1 of its texts "
              "too. Auto: what matches the "
              "utilisation that imported nodes reported, or else 1." },
    { "calibrated", SETTING_FLAG, "false", FIELD(Scenario, is_calibrated),
      .help = "Written with a `background_scale` that a run found. The other environments of "
              "`bracket` then find their own." },
    { "bracket", SETTING_CHOICE, "auto", FIELD(Scenario, bracket),
      CHOICES("auto", "always", "never"),
      .help =
          "`narasim run` repeats a suburban run as rural and as urban. Auto: if nodes are "
          "imported, the model is not fitted to measured links, and it lasts 3 hours or more." },
    { "firmware", SETTING_ITEM, "2.7.26", FIELD(Scenario, firmware), .item = firmware_at,
      .help = "The version of Meshtastic that is modelled." },
    { 0 },
};

const Setting group_sections[] = {
    { "radio", .form = "a section", .help = "See [radio](#radio)." },
    { "traffic", .form = "a section", .help = "See [traffic](#traffic)." },
    { "core", .form = "a path, or built-in",
      .help = "Another build of the game's core, as a shared library." },
    { "nara", .form = "a section", .help = "The core's own settings: see [nara](#nara)." },
    { 0 },
};

const Setting scenario_parts[] = {
    { "origin", .form = "[latitude, longitude]",
      .help = "Where [0, 0] lies on the earth. By default, in the middle of the nodes that have a "
              "latitude and longitude." },
    { "propagation", .form = "a section", .help = "See [propagation](#propagation)." },
    { "terrain", .form = "a path, a section, or none", .help = "See [terrain](#terrain)." },
    { "reception", .form = "a section", .help = "See [reception](#reception)." },
    { "defaults", .form = "a section",
      .help = "[Group settings](#group-settings) and [board figures](#board-figures) for every "
              "group that does not state them." },
    { "boards", .form = "names, each with a section",
      .help = "Boards of your own, or changes to a built-in one: see [board "
              "figures](#board-figures)." },
    { "nodes", .form = "a list", .help = "The only required key: see [nodes](#nodes)." },
    { "import", .form = "a section",
      .help = "Which nodes of a node file are used: see [import](#import)." },
    { "edit", .form = "a list",
      .help = "Changes to imported nodes. Each has the `name` or id of one, and any keys that such "
              "a node takes." },
    { "links", .form = "a list", .help = "See [links](#links)." },
    { "events", .form = "a list", .help = "See [events](#events)." },
    { "expect", .form = "metrics, each with a condition or a list of them",
      .help = "What `narasim check` tests, such as `nara.battles_finished: \"> 50\"`." },
    { "sweep", .form = "dotted keys, each with a list of values; and `seeds`",
      .help = "What `narasim sweep` varies if it is given no `--vary`: see [Sweeps](sweeps.md)." },
    { "waive", .form = "a list of names",
      .help = "[Invariants](hunting.md#invariants) that may break without failing the run." },
    { "anchors", .form = "anything", .help = "Not read: a place to define YAML anchors." },
    { "notes", .form = "a list",
      .help = "Written in a resolved scenario: what was assumed or ignored while reading the "
              "original. They are told again unless an option changes the scenario." },
    { "assumed", .form = "dotted keys with values",
      .help = "Written in a resolved scenario. While these settings keep these values they count "
              "as defaults, which give way to a node file or another core." },
    { 0 },
};

const Setting propagation_settings[] = {
    { "model", SETTING_CHOICE, "suburban", FIELD(Propagation, model),
      .choices = propagation_model_names, .help = "How loss grows with distance." },
    { "shadowing_db", SETTING_NUMBER, "6", FIELD(Propagation, shadowing_db), RANGE(0, 30),
      .help = "Standard deviation of a loss that is drawn once for each pair of nodes." },
    { "fading_db", SETTING_NUMBER, "2", FIELD(Propagation, fading_db), RANGE(0, 30),
      .help = "Standard deviation of a loss that is drawn for each frame at each receiver." },
    { "cutoff_db", SETTING_NUMBER, "20", FIELD(Propagation, cutoff_db), RANGE(0, 300),
      .help = "Pairs whose mean signal is this far below sensitivity are left out." },
    { "keep_measured", SETTING_FLAG, "true", FIELD(Propagation, keeps_measured),
      .help = "Links with a measured SNR replace the model's. False: they are only compared." },
    { "fit", SETTING_FLAG, "true", FIELD(Propagation, fits),
      .help = "Fits the model's level and slope to the measured links, if there are enough." },
    { 0 },
};

const Setting log_distance_settings[] = {
    { "exponent", SETTING_NUMBER, "3.5", FIELD(Propagation, exponent), RANGE(1, 10),
      .help = "Log-distance only: a tenth of the loss for each tenfold distance." },
    { "loss_at_1km_db", SETTING_NUMBER, "153.5", FIELD(Propagation, loss_at_1km_db), RANGE(0, 300),
      .help = "Log-distance only." },
    { 0 },
};

const Setting reception_settings[] = {
    { "interference", SETTING_CHOICE, "sum", FIELD(Reception, interference),
      CHOICES("sum", "pairwise", "any"),
      .help = "A frame must beat the sum of all others on the air, or each one above sensitivity "
              "in turn; with `any`, every overlap destroys it." },
    { "capture_db", SETTING_NUMBER, "6", FIELD(Reception, capture_db), RANGE(0, 100),
      .help = "How much stronger than its interference a frame must be." },
    { "lock_symbols", SETTING_NUMBER, "5", FIELD(Reception, lock_symbols), RANGE(0, 1000),
      .help = "The last symbols of the preamble, which a receiver must hear." },
    { "preamble_lock", SETTING_FLAG, "true", FIELD(Reception, preamble_lock),
      .help = "A receiver stays with the frame that it has locked on." },
    { "error_curve", SETTING_FLAG, "true", FIELD(Reception, error_curve),
      .help = "Noise destroys some frames near the SNR limit." },
    { "carrier_sense", SETTING_FLAG, "true", FIELD(Reception, carrier_sense),
      .help = "Nodes listen before they send." },
    { "cad_margin_db", SETTING_NUMBER, "0", FIELD(Reception, cad_margin_db), RANGE(0, 30),
      .help = "How far below sensitivity channel activity detection still works." },
    { "detect", SETTING_DURATION, "auto", FIELD(Reception, detect_us), RANGE(0, 10 * SECOND_US),
      AUTO(AUTO_US),
      .help = "How long a frame above sensitivity is on the air before others notice it. Auto: one "
              "slot." },
    { 0 },
};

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

const Setting node_identity[] = {
    { "name", SETTING_NAME, NULL, FIELD(EntrySpec, name),
      .help = "Several nodes are called NAME-1, NAME-2 and so on. By default `node`, `node2`..." },
    { "at", .form = "[x, y] in metres, [57.7N, 11.9E] or { lat: 57.7, lon: 11.9 }",
      .help = "The node's position, the centre of an area or a disc, or the start of a line." },
    { 0 },
};

const Setting entry_settings[] = {
    { "count", SETTING_NUMBER, NULL, FIELD(EntrySpec, count), RANGE(0, NODES_MAX),
      .help = "How many nodes; one if left out." },
    { "area", .form = "two lengths, or the side of a square",
      .help = "Spreads them evenly at random over a rectangle: centred on `at`, or without `at`, "
              "from [0, 0] to this corner." },
    { "radius", SETTING_LENGTH, NULL, FIELD(EntrySpec, radius_m), RANGE(0, FAR_M),
      .help = "Spreads them evenly at random over a disc round `at`, or round [0, 0]." },
    { "spacing", SETTING_LENGTH, NULL, FIELD(EntrySpec, spacing_m), RANGE(0, FAR_M),
      .help = "Lines them up along x, from `at` or from [0, 0]." },
    { "file", .form = "a path",
      .help = "Takes the nodes from a [node file](your-mesh.md#formats)." },
    { "origin", .form = "[latitude, longitude]",
      .help = "Where [0, 0] lies for this entry's `at`, if not at the scenario's origin." },
    { "notes", .form = "a list",
      .help = "What was left out or assumed when `file` was read. Each run repeats them." },
    { "imported", .form = "a list",
      .help = "What `file` turns into: nodes, each with `name`, `at` and settings of its own." },
    { 0 },
};

const Setting real_node_settings[] = {
    { "id", .form = "\"!9a2b3c4d\", or a decimal number",
      .help = "Its node number. By default, drawn from the seed and the name." },
    { "precision_bits", SETTING_NUMBER, NULL, FIELD(EntrySpec, precision_bits), RANGE(10, 32),
      .help = "`at` is the centre of a cell of this precision, and the node is anywhere in it." },
    { "reported_percent", SETTING_NUMBER, NULL, FIELD(EntrySpec, reported_percent), RANGE(0, 100),
      .help = "The channel utilisation that the real node reported." },
    { 0 },
};

const Setting import_settings[] = {
    { "centre", .form = "[latitude, longitude]",
      .help = "Of `radius`. By default, the node nearest to the middle of the file." },
    { "radius", SETTING_LENGTH, "auto", FIELD(ImportSpec, radius_m), RANGE(1, 2 * FAR_M), AUTO(NAN),
      .help = "Nodes beyond it are left out. Auto: 300 km, unless there is a box." },
    { "box", .form = "two corners, south-west and north-east",
      .help = "Nodes outside it are left out. It may lie across the date line." },
    { "silent_for", SETTING_DURATION, "4d", FIELD(ImportSpec, silent_for_us),
      RANGE(0, 100 * YEAR_US), .words = { { "forever", NEVER_US } },
      .help = "Nodes last heard longer than this before the file's newest entry are left out." },
    { "unpositioned", SETTING_CHOICE, "auto", FIELD(ImportSpec, unpositioned),
      CHOICES("auto", "scatter", "leave-out"),
      .help = "Nodes with no position. Auto: scattered, unless the radius or box leaves out over a "
              "tenth of the others." },
    { "spread", SETTING_FLAG, "true", FIELD(ImportSpec, spread),
      .help = "Spreads coarse positions over their cells. False: they stay at the centres." },
    { 0 },
};

#define GROUP(member) FIELD(GroupSpec, group.member)

const Setting group_settings[] = {
    { "role", SETTING_ITEM, "CLIENT", GROUP(role), .item = role_at, .is_in_node_files = true,
      .help = "The retired ROUTER_CLIENT and REPEATER become CLIENT, as in the firmware." },
    { "board", SETTING_OTHER, "heltec-v3", .form = "a board's name",
      .help = "A built-in board or one under `boards`." },
    { "game", SETTING_CHOICE, "auto", FIELD(GroupSpec, plays),
      CHOICES("auto", "player", "none", "game-node", "gateway"),
      .help = "Auto: player, except for ROUTER and ROUTER_LATE." },
    { "players_percent", SETTING_NUMBER, "100", FIELD(GroupSpec, players_percent), RANGE(0, 100),
      .help = "Of the nodes that `game` lets play, the share that do." },
    { "owner_plays_every", SETTING_DURATION, "4h", GROUP(owner_plays_every_us),
      RANGE(MINUTE_US, YEAR_US), .words = { { "never", NEVER_US } },
      .help = "How often the median owner takes a shot while a puzzle is open. Owners range from a "
              "quarter of it to four times." },
    { "owner_practice_shots", SETTING_NUMBER, "8", GROUP(owner_practice_shots), RANGE(1, 1000),
      .help = "Skill: the median owner enters the best of this many random shots. Owners range as "
              "widely." },
    { "backhaul_latency", SETTING_DURATION, "0.2s", GROUP(backhaul_latency_us), RANGE(1, MINUTE_US),
      .help = "From a gateway to the central game database, or back." },
    { "height", SETTING_LENGTH, "1.5", GROUP(height_m), RANGE(0.1, 10000), .is_in_node_files = true,
      .help = "Of the antenna, above the ground." },
    { "antenna_gain_dbi", SETTING_NUMBER, "0", GROUP(antenna_gain_dbi), RANGE(-50, 50),
      .is_in_node_files = true, .help = "Less the cable's loss. Counts in both directions." },
    { "indoor_loss_db", SETTING_NUMBER, "0", GROUP(indoor_loss_db), RANGE(0, 100),
      .help = "Added to each of the node's paths." },
    { "clock", SETTING_FLAG, "true", GROUP(has_clock),
      .help = "It knows the time of day, from a phone or GPS." },
    { "position", SETTING_FLAG, "true", GROUP(has_position),
      .help = "It knows its position, and so broadcasts it." },
    { "starts_on", SETTING_FLAG, "true", GROUP(starts_on),
      .help = "False: off, and unknown to the others, until a `power-on` event." },
    { "uptime", SETTING_DURATION, "0s", GROUP(uptime_us), RANGE(0, YEAR_US),
      .help = "Its millisecond clock at time 0. That wraps after 49.7 days." },
    { "clock_drift_ppm", SETTING_NUMBER, "0", GROUP(clock_drift_ppm), RANGE(-1e5, 1e5),
      .help = "How much too fast the game's millisecond clock runs." },
    { "cheat", SETTING_ITEM, "none", GROUP(cheat), .item = cheat_item,
      .help = "Makes it a [dishonest player](hunting.md#dishonest-players)." },
    { "favourites", SELECTION, .help = "The nodes that its owner has marked as favourites." },
    { "movement", .form = "a section, or none", .help = "See [movement](#movement)." },
    { "power", SETTING_CHOICE, "recharged", GROUP(power.source),
      CHOICES("recharged", "battery", "usb", "solar"),
      .help = "Recharged: plugged in every night and whenever it runs low. Battery: never." },
    { "start_percent", SETTING_NUMBER, "auto", GROUP(power.start_percent), RANGE(0, 100), AUTO(NAN),
      .help =
          "The charge at time 0. Auto: full, or if recharged, as the time of day has left it." },
    { "charge_for", SETTING_DURATION, "8h", GROUP(power.charge_for_us), RANGE(0, DAY_US),
      .help = "Recharged: how long it is plugged in each night." },
    { "charger_ma", SETTING_NUMBER, "500", GROUP(power.charger_ma), RANGE(1, 1e5),
      .help = "Recharged: the current into the battery." },
    { "solar_peak_ma", SETTING_NUMBER, "200", GROUP(power.solar_peak_ma), RANGE(0, 1e5),
      .help = "Solar: the panel's current at noon." },
    { "daylight", SETTING_DURATION, "10h", GROUP(power.daylight_us), RANGE(0, DAY_US),
      .help = "Solar: from sunrise to sunset." },
    { "power_saving", SETTING_FLAG, "false", GROUP(power.power_saving),
      .help = "Meshtastic's setting. Routers behave as if it were on." },
    { "screen_timeout", SETTING_DURATION, "auto", GROUP(power.screen_timeout_us), RANGE(0, YEAR_US),
      AUTO(AUTO_US), .help = "How long the screen stays on. Auto: the role's." },
    { "wake_for", SETTING_DURATION, "auto", GROUP(power.wake_for_us), RANGE(SECOND_US, YEAR_US),
      AUTO(0), .help = "Meshtastic's `wait_bluetooth_secs`. Auto: the role's." },
    { "sleep_for", SETTING_DURATION, "auto", GROUP(power.sleep_for_us), RANGE(SECOND_US, YEAR_US),
      AUTO(0), .help = "Meshtastic's `ls_secs`. Auto: the role's." },
    { "gps", SETTING_FLAG, "false", GROUP(power.gps),
      .help = "The board's own GPS receiver is on." },
    { 0 },
};

const Setting board_base[] = {
    { "like", .form = "a board's name",
      .help = "Under `boards` only: the board that gives the figures that are left out." },
    { 0 },
};

/* The key is the field's name, and the default is the board's. */
#define FIGURE(member, low, high)                                                                  \
    G_STRINGIFY(member), SETTING_NUMBER, NULL, FIELD(Board, member), RANGE(low, high)

const Setting board_settings[] = {
    { FIGURE(node_db_capacity, 2, NODES_MAX), .help = "Nodes that it remembers, itself included." },
    { FIGURE(battery_mah, 0.001, 1e7), .help = "The battery's capacity." },
    { FIGURE(restart_mv, 0, 4200),
      .help = "A flat board starts again on reaching this voltage. 0: it does not." },
    { FIGURE(awake_ma, 0.001, 1e4), .help = "The whole board, screen off and radio listening." },
    { FIGURE(sleep_ma, 0, 1e4), .help = "The same in light sleep. 0: it has no light sleep." },
    { FIGURE(receive_ma, 0, 1e4), .help = "The radio's share of both." },
    { FIGURE(bluetooth_ma, 0, 1e4),
      .help = "Bluetooth's share of `awake_ma`; only light sleep turns it off." },
    { FIGURE(transmit_ma, 0, 1e4), .help = "The radio at 22 dBm; lower powers scale from it." },
    { FIGURE(gps_ma, 0, 1e4), .help = "The GPS receiver." },
    { FIGURE(hashes_per_s, 1, 1e9), .help = "Tries of the battle's SHA-256 search." },
    { FIGURE(hashing_ma, 0, 1e4), .help = "Extra current while it hashes." },
    { "display", SETTING_CHOICE, NULL, FIELD(Board, display), CHOICES("none", "lit", "e-ink"),
      .help = "Lit: OLED or TFT." },
    { FIGURE(screen_ma, 0, 1e4), .help = "Extra current while a lit screen is on." },
    { FIGURE(full_refresh_mj, 0, 1e5), .help = "A full refresh of e-ink." },
    { FIGURE(fast_refresh_mj, 0, 1e5), .help = "A fast refresh of e-ink." },
    { FIGURE(fast_refreshes_per_full, 0, 1e6), .help = "Fast refreshes between two full ones." },
    { "ghosts", SETTING_FLAG, NULL, FIELD(Board, ghosts),
      .help = "E-ink: turning the screen on takes a full refresh, as turning it off does." },
    { "usb_by_voltage", SETTING_FLAG, NULL, FIELD(Board, usb_by_voltage),
      .help = "The firmware notices USB power only once the battery is full." },
    { FIGURE(buzzer_ma, 0, 1e4), .help = "Extra current during a tune. 0: no buzzer." },
    { FIGURE(storage_page_mj, 0, 1e5),
      .help = "To erase and write 4 KiB. 0: no storage for the game." },
    { 0 },
};

const Setting link_settings[] = {
    { "from", SELECTION, .help = "The sender." },
    { "to", SELECTION, .help = "The receiver." },
    { "loss_db", SETTING_NUMBER, NULL, FIELD(LinkSpec, loss_db), RANGE(0, 1000),
      .words = { { "cut", INFINITY } }, .help = "Replaces path loss, shadowing and indoor loss." },
    { "snr_db", SETTING_NUMBER, NULL, FIELD(LinkSpec, snr_db), RANGE(-35, 35),
      .help = "In place of `loss_db`: what the receiver measured, from one single node." },
    { "budget_db", SETTING_NUMBER, NULL, FIELD(LinkSpec, budget_db), RANGE(-200, 400),
      .help = "With `snr_db`: power plus antenna gains less the noise floor, when it was measured. "
              "By default, the two nodes' own." },
    { "file", .form = "a path", .help = "Alone in its entry: potato-mesh's list of neighbours." },
    { "cut", SETTING_FLAG, NULL, FIELD(LinkSpec, cut),
      .help = "True, in place of `loss_db`: nothing gets through." },
    { "both_ways", SETTING_FLAG, "false", FIELD(LinkSpec, both_ways),
      .help = "Sets the way back too." },
    { 0 },
};

const Setting event_settings[] = {
    { "at", SETTING_DURATION, NULL, FIELD(EventSpec, event.at_us), RANGE(0, YEAR_US),
      .help = "Since time 0." },
    { "nodes", SELECTION, .help = "Where it happens." },
    { "do", SETTING_CHOICE, NULL, FIELD(EventSpec, event.action), .choices = action_names,
      .help = "What happens. `traffic` takes any keys of [traffic](#traffic), and changes only "
              "those." },
    { "percent", SETTING_NUMBER, "100", FIELD(EventSpec, percent), RANGE(0, 100),
      .help =
          "Only this share of the nodes. The same share of the same nodes picks the same ones." },
    { "over", SETTING_DURATION, "0s", FIELD(EventSpec, over_us), RANGE(0, YEAR_US),
      .help = "Spreads the nodes' moments at random over this time, from `at` on." },
    { 0 },
};

static const Setting noise_settings[] = {
    { "noise_db", SETTING_NUMBER, NULL, FIELD(EventSpec, event.noise_db), RANGE(0, 150),
      .help = "For `noise`: how far the noise floor is above its usual level. 0 ends it." },
    { 0 },
};

static const Setting loss_settings[] = {
    { "loss_percent", SETTING_NUMBER, NULL, FIELD(EventSpec, event.loss_percent), RANGE(0, 100),
      .help = "For `loss`: the share of arrivals that are lost at random. 0 ends it." },
    { 0 },
};

static const Setting text_settings[] = {
    { "to", SETTING_OTHER, "all", .form = "a node, or all",
      .help = "For `text`: who gets the one message that each owner writes." },
    { 0 },
};

static const Setting partition_settings[] = {
    { "side", SETTING_NUMBER, NULL, FIELD(EventSpec, event.side), RANGE(0, NODES_MAX),
      .help = "For `partition`: nodes on different sides lose each other's frames. All begin on "
              "side 0." },
    { 0 },
};

static const Setting repeat_settings[] = {
    { "repeat_percent", SETTING_NUMBER, NULL, FIELD(EventSpec, event.repeat_percent), RANGE(0, 100),
      .help =
          "For `repeat`: the share of the game's packets that its core gets twice. 0 ends it." },
    { 0 },
};

static const Setting delay_settings[] = {
    { "up_to", SETTING_DURATION, NULL, FIELD(EventSpec, event.delay_up_to_us), RANGE(0, DAY_US),
      .help = "For `delay`: its core gets each packet up to this late, and so out of order. 0 ends "
              "it." },
    { 0 },
};

const Setting *const action_settings[ACTION_COUNT] = {
    [ACTION_TRAFFIC] = traffic_settings,     [ACTION_NOISE] = noise_settings,
    [ACTION_LOSS] = loss_settings,           [ACTION_TEXT] = text_settings,
    [ACTION_PARTITION] = partition_settings, [ACTION_REPEAT] = repeat_settings,
    [ACTION_DELAY] = delay_settings,
};
