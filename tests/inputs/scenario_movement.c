#include "inputs/tracks/gpx.h"
#include "inputs/yaml/file.h"
#include "sim/run.h"
#include "tests/inputs/scenario_support.h"

#define HIKER "nodes: [{ name: a, movement: { track: t.gpx, speed_kmh: 3.6 } }]"
#define MOVING(keys) "nodes: [{ name: a, at: [0, 0], movement: " keys " }]"
/* A thousandth of a degree of latitude is 111.195 m. */
#define POINT(thousandths) "<trkpt lat='57.00" #thousandths "' lon='11'/>"
#define TIMED(thousandths, time)                                                                   \
    "<trkpt lat='57.00" #thousandths "' lon='11'><time>2024-06-01T" time "</time></trkpt>"
#define GPX(points) "<gpx><trk><trkseg>" points "</trkseg></trk></gpx>"

static Gpx *read_shared(const char *name)
{
    g_autofree char *path = test_shared_path(name);
    const Origin origin = { .source = path };
    g_autoptr(GString) contents = file_read_whole(origin, NULL);
    return gpx_parse(contents, origin, NULL);
}

Test(scenario_movement, real_tracks_have_the_lengths_that_another_program_finds)
{
    /* gpxpy's test files, measured by haversine in Python. */
    g_autoptr(Gpx) hike = read_shared("data/hike.gpx");
    cr_assert(hike->points->len == 871 && hike->timed == 513 && hike->segments == 4);
    cr_assert_float_eq(hike->length_m, 14897, 1);
    g_autoptr(Gpx) drive = read_shared("data/drive.gpx");
    const GpxPoint *points = &g_array_index(drive->points, GpxPoint, 0);
    cr_assert(drive->points->len == 104 && points[103].time_s - points[0].time_s == 514);
    cr_assert_float_eq(drive->length_m, 2733, 1);
}

Test(scenario_movement, missing_repeated_and_backward_times_are_paced)
{
    save_beside("t.gpx",
                "\xEF\xBB\xBF<gpx><wpt lat='1' lon='1'/><trk><name>Caf\xE9</name><trkseg/>"
                "<trkseg>" POINT(0) TIMED(1, "10:00:00Z") POINT(2)
                    TIMED(3, "10:00:00Z") "<trkpt lat='0' lon='0'/></trkseg><trkseg>" TIMED(
                        5, "12:01:20+02:00") TIMED(6, "09:00:00Z") "</trkseg></trk></gpx>");
    static const double expected_s[] = { 0, 111.195, 131.195, 151.195, 191.195, 302.39 };
    g_autoptr(Scenario) scenario = load_yaml(HIKER, NULL);
    g_autofree char *resolved = scenario_to_yaml(scenario);
    g_autoptr(Scenario) again = load_yaml(resolved, NULL);
    const Movement *track = scenario->nodes[0].movement;
    cr_assert_eq(track->waypoint_count, G_N_ELEMENTS(expected_s));
    for (uint32_t i = 0; i < track->waypoint_count; i++) {
        cr_assert_float_eq((double)track->waypoints[i].at_us / SECOND_US, expected_s[i], 0.01);
    }
    cr_assert_float_eq(scenario->origin.latitude_deg, 57, 1e-9);
    cr_assert_null(strstr(resolved, "track: t.gpx"));
    cr_assert_arr_eq(again->nodes[0].movement->waypoints, track->waypoints, 6 * sizeof(Waypoint));
}

Test(scenario_movement, a_track_is_carried_whole_to_a_node_far_away)
{
    save_beside("t.gpx",
                "<gpx><rte><rtept lat='57' lon='11'/><rtept lat='57.009' lon='11'/></rte></gpx>");
    g_autoptr(Scenario) scenario = load_yaml(HIKER, SET("nodes.a.at=[30S, 120W]"));
    const MapPoint end = scenario->nodes[0].movement->waypoints[1].offset;
    cr_assert(fabs(end.x_m) < 0.01 && fabs(end.y_m - 1000.75) < 0.01);
    cr_assert(has_note(scenario, "is shifted"));
}

Test(scenario_movement, bad_movement_is_refused_with_its_cause)
{
    static const char *const tracks[][2] = {
        { "<gpx><wpt lat='1' lon='1'/></gpx>", "no track or route" },
        { "<kml></kml>", "export the track as GPX" },
        { "<gpx>\n<trk><trkseg>" POINT(0), "t.gpx:2: not whole GPX" },
        { GPX("<trkpt lat='57,5' lon='11'/>"), "a point needs lat" },
        { GPX(TIMED(0, "noon") POINT(1)), "a time cannot be" },
        { GPX(POINT(1) POINT(1)), "goes less than 10 m" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++) {
        save_beside("t.gpx", tracks[i][0]);
        assert_refused(HIKER, NULL, tracks[i][1]);
    }
    assert_refused(MOVING("{ speed_kmh: 4 }"), NULL, "one of track, walk and trips");
    assert_refused(MOVING("{ walk: 1km, repeat: true }"), NULL, "repeat: unknown key");
    assert_refused(MOVING("{ trips: [{ at: 8h, to: work }, { at: 9h, to: home }] }"), NULL,
                   "no group or node is called \"work\"");
}

Test(scenario_movement, a_share_of_a_group_commutes_to_the_places_of_another)
{
    g_autoptr(Scenario) scenario =
        load_yaml("nodes: [{ name: shop, count: 2, at: [5km, 0], spacing: 1km }, { count: 20, "
                  "radius: 1km, movement: { percent: 25, over: 1h, trips: [{ at: 17h, to: home }, "
                  "{ at: 8h, to: shop }] } }]",
                  NULL);
    uint32_t movers = 0;
    for (const ScenarioNode *node = scenario->nodes; node < scenario->nodes + 22; node++) {
        if (node->movement) {
            const Waypoint *trips = node->movement->waypoints;
            cr_assert_float_eq(fabs(node->x_m + trips[0].offset.x_m - 5500), 500, 1e-6);
            cr_assert(trips[0].at_us > 8 * HOUR_US && trips[0].at_us < 9 * HOUR_US);
            cr_assert(trips[1].offset.x_m == 0 && trips[1].at_us == trips[0].at_us + 9 * HOUR_US);
            movers++;
        }
    }
    cr_assert_eq(movers, 5);
}

typedef struct {
    double x_m;
    double farthest_heard_m;
    uint32_t positions;
} Watch;

static void watch(void *context, const Record *records, size_t count)
{
    Watch *seen = context;
    for (const Record *record = records; record < records + count; record++) {
        if (record->type == RECORD_POSITION) {
            seen->x_m = record->position.x_m;
            seen->positions++;
        } else if (record->type == RECORD_ARRIVAL) {
            seen->farthest_heard_m = fmax(seen->farthest_heard_m, seen->x_m);
        }
    }
}

Test(scenario_movement, a_walker_is_heard_until_it_passes_the_models_range)
{
    /* 22 dBm less 153.5 dB at 1 km is LONG_FAST's sensitivity, so the last place heard is 990 m. */
    g_autoptr(Scenario) scenario = load_yaml(
        "duration: 1h\ntraffic: { background: false, text_every: 10s }\nradio: { region: US }\n"
        "propagation: { model: log-distance, shadowing_db: 0, fading_db: 0 }\n"
        "nodes: [{ at: [0, 0] }, { movement: { step: 90, speed_kmh: 2, track: [{ at: [0, 0] }, "
        "{ at: [1850, 0] }] } }]",
        NULL);
    Watch seen = { 0 };
    uint64_t digest = 0;
    const RunOptions options = { .game_off = true, .sink = watch, .context = &seen };
    cr_assert(run_scenario(scenario, &options, &digest, NULL));
    cr_assert_float_eq(seen.farthest_heard_m, 990, 1e-6);
    cr_assert(seen.positions == 1 + 20 + 1 && seen.x_m == 1850);
}

Test(scenario_movement, a_trip_to_a_latitude_in_a_scenario_that_lies_nowhere_is_noted)
{
    const char *yaml = MOVING("{ trips: [{ at: 8h, to: [57N, 11E] }, { at: 9h, to: home }] }");
    g_autoptr(Scenario) nowhere = load_yaml(yaml, NULL);
    g_autoptr(Scenario) placed = load_yaml(yaml, SET("origin=[57.01N, 11E]"));
    cr_assert(has_note(nowhere, "goes to [0, 0]") && placed->notes->len == 0);
}
