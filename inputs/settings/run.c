/* The top level of a scenario. */
#include "inputs/settings/rows.h"

static const void *firmware_at(G_GNUC_UNUSED const MeshFirmware *firmware, size_t index)
{
    static const MeshFirmware *const versions[] = { &mesh_firmware_2_7, NULL };
    return versions[index];
}

const Setting run_settings[] = {
    { "name", SETTING_NAME, NULL, FIELD(Scenario, name),
      .help = "The title of reports. By default, the file's name." },
    { "seed", SETTING_SEED, "1", FIELD(Scenario, seed), .help = "Decides every random draw." },
    { "seeds", SETTING_NUMBER, "1", FIELD(Scenario, seeds), RANGE(1, SEEDS_MAX),
      .help =
          "How many consecutive seeds `run` and `check` take means over, unless `--seeds` says." },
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
              "`bracket` then have their own." },
    { "bracket", SETTING_CHOICE, "auto", FIELD(Scenario, bracket),
      CHOICES("auto", "always", "never"),
      .help =
          "`narasim run` repeats a suburban run as rural and as urban. Auto: if nodes are "
          "imported, the model is not fitted to measured links, and it lasts 3 hours or more." },
    { "firmware", SETTING_ITEM, "2.7.26", FIELD(Scenario, firmware), .item = firmware_at,
      .help = "The version of Meshtastic that is modelled." },
    { 0 },
};

#define LIMIT(key, default_text)                                                                   \
#key, SETTING_NUMBER, default_text, FIELD(Limits, key), RANGE(0, 100),                         \
        .words = { { "none", INFINITY } }

const Setting limit_settings[] = {
    { LIMIT(utilization_points, "2"), .help = "The rise in mean channel utilisation." },
    { LIMIT(worst_node_points, "4"), .help = "The rise in the busiest node's utilisation." },
    { LIMIT(reach_points, "2"),
      .help = "The fall in the share of nodes that a broadcast reaches." },
    { LIMIT(direct_points, "2"), .help = "The fall in the share of direct messages that arrive." },
    { LIMIT(battery_percent, "2"), .help = "The mean loss of players' battery life." },
    { LIMIT(battery_worst_percent, "10"), .help = "The loss of any one battery's life." },
    { 0 },
};

const Setting calibration_settings[] = {
    { "matched_percent", SETTING_NUMBER, NULL, FIELD(Calibration, matched_percent), RANGE(0, 1000),
      .help = "The utilisation that `background_scale` gave the mesh as its file described it." },
    { "hopeful_scale", SETTING_NUMBER, NULL, FIELD(Calibration, environment_scales[0]),
      RANGE(BACKGROUND_SCALE_MIN, BACKGROUND_SCALE_MAX),
      .help = "The `background_scale` of the hopeful environment." },
    { "gloomy_scale", SETTING_NUMBER, NULL, FIELD(Calibration, environment_scales[1]),
      RANGE(BACKGROUND_SCALE_MIN, BACKGROUND_SCALE_MAX), .help = "That of the gloomy one." },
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
    { "limits", .form = "a section", .help = "See [limits](#limits)." },
    { "expect", .form = "metrics, each with a condition or a list of them",
      .help = "What `narasim check` tests, such as `nara.battles_finished: \"> 50\"`." },
    { "sweep", .form = "dotted keys, each with a list of values; and `seeds`",
      .help = "What `narasim sweep` varies if it is given no `--vary`: see [Sweeps](sweeps.md)." },
    { "waive", .form = "a list of names",
      .help = "[Invariants](hunting.md#invariants) that may break without failing the run." },
    { "anchors", .form = "anything", .help = "Not read: a place to define YAML anchors." },
    { "calibration", .form = "a section", .help = "See [calibration](#calibration)." },
    { "notes", .form = "a list",
      .help = "Written in a resolved scenario: what was assumed or ignored while reading the "
              "original. They are told again unless an option changes the scenario." },
    { "assumed", .form = "dotted keys with values",
      .help = "Written in a resolved scenario. While these settings keep these values they count "
              "as defaults, which give way to a node file or another core." },
    { 0 },
};
