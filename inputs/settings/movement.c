/* A group's `movement`. */
#include "inputs/settings/rows.h"

#define OWN(member) FIELD(MovementSpec, movement.member)

const Setting movement_settings[] = {
    { "speed_kmh", SETTING_NUMBER, "5", FIELD(MovementSpec, speed_kmh), RANGE(0.1, 1000),
      .help = "On a track it counts only where points have no times." },
    { "percent", SETTING_NUMBER, "100", FIELD(MovementSpec, percent), RANGE(0, 100),
      .help = "The share of the nodes that move." },
    { "step", SETTING_LENGTH, "100", OWN(step_m), RANGE(1, 1e5),
      .help = "A node's links are worked out again each time it has gone this far." },
    { 0 },
};

static const Setting track_settings[] = {
    { "track", .forms = FORM_PATH | FORM_SECTIONS, .section = &point_section,
      .takes = "a GPX file, or a list of points",
      .help = "Begins where the node stands. A node with no `at` stands at its first point." },
    { "start", SETTING_DURATION, "0s", OWN(start_us), RANGE(0, YEAR_US),
      .help = "Track: when it sets out." },
    { "repeat", SETTING_FLAG, "false", OWN(repeats),
      .help = "Track: goes back and forth for ever, and does not stay at the end." },
    { 0 },
};

static const Setting walk_settings[] = {
    { "walk", SETTING_LENGTH, NULL, OWN(radius_m), RANGE(10, 1e6),
      .help = "Walks from one random point to the next, within this distance of its place." },
    { "pause", SETTING_DURATION, "1h", OWN(pause_us), RANGE(0, YEAR_US),
      .help = "Walk: the mean of the random rests between walks." },
    { 0 },
};

static const Setting trips_settings[] = {
    { "trips", LIST_OF(trip_section), .help = "Made every day: see [trips](#trips)." },
    { 0 },
};

const Setting departure_settings[] = {
    { "over", SETTING_DURATION, "0s", FIELD(MovementSpec, over_us), RANGE(0, DAY_US),
      .help = "Track or trips: each node sets out later, by its own part of this time." },
    { 0 },
};

const Setting *const movement_kind_settings[] = {
    [MOVEMENT_TRACK] = track_settings,
    [MOVEMENT_WALK] = walk_settings,
    [MOVEMENT_TRIPS] = trips_settings,
    NULL,
};

const Setting trip_settings[] = {
    { "at", SETTING_DURATION, NULL, FIELD(TripSpec, at_us), RANGE(0, DAY_US),
      .help = "The time of day at which it begins, such as `7h30m`." },
    { "to", .forms = FORM_TEXT | FORM_PLACE, WORD("home"),
      .takes = "home, a place, a node or a group",
      .help = "Of a group, each traveller keeps to one node's place." },
    { "radius", SETTING_LENGTH, "0", FIELD(TripSpec, radius_m), RANGE(0, 1e6),
      .help = "Each traveller has a spot of its own within this distance of that." },
    { 0 },
};

const Setting track_point_settings[] = {
    { "at", .forms = FORM_PLACE, .help = "A point of a track that is written out." },
    { "time", SETTING_DURATION, NULL, FIELD(PointSpec, time_us), RANGE(0, YEAR_US),
      .help = "When it is passed. Only the differences between times count." },
    { 0 },
};

const Section movement_section = {
    "movement",
    TABLES(track_settings, walk_settings, trips_settings, departure_settings, movement_settings),
    .introduction = "For a group. It needs one of `track`, `walk` and `trips`.",
};

const Section trip_section = {
    "trip",
    TABLES(trip_settings),
    .required = { { "at", "8h" }, { "to", "home" } },
    .title = "trips",
    .introduction = "Each entry needs `at` and `to`.",
};

const Section point_section = {
    "point",
    TABLES(track_point_settings),
    .required = { { "at", "[1km, 2km]" } },
    .title = "Points of a track",
    .introduction = "Each needs `at`.",
};
