#include "analysis/report/film.h"

#include "analysis/metrics/statistics.h"
#include "analysis/report/layout.h"
#include "analysis/report/values.h"

#define FRAMES_MAX 360
#define BYTES_MAX 6000000
#define CELL_BYTES 4
#define CELL_OFF 0xFFFF

typedef struct {
    double percent_s;
    int64_t on_us;
} Busy;

typedef struct {
    int32_t latitude;
    int32_t longitude;
} Place;

struct Film {
    const Devices *devices;
    const Play *play;
    int64_t steps_per_frame;
    int64_t steps;
    Busy *nodes;                 /* In the frame under way. */
    int64_t pace_us[PACE_COUNT]; /* When it began. */
    GByteArray *cells;
    Place *latest; /* By node, for those that move. */
    Place *first;
    GByteArray *places; /* Of the frames so far. */
    json_t *timeline;
};

Film *film_new(const Devices *devices, const Play *play)
{
    int64_t frame_bytes = 0;
    for (uint32_t node = 0; node < play->node_count; node++) {
        frame_bytes += CELL_BYTES + (devices->scenario->nodes[node].movement ? sizeof(Place) : 0);
    }
    const int64_t frames = CLAMP(BYTES_MAX / MAX(frame_bytes, 1), 1, FRAMES_MAX);
    const int64_t step_us = devices->scenario->sample_every_us;
    const int64_t steps = (devices->scenario->duration_us + step_us - 1) / step_us;
    Film *film = g_new(Film, 1);
    *film = (Film){ .devices = devices,
                    .play = play,
                    .steps_per_frame = (steps + frames - 1) / frames,
                    .nodes = g_new0(Busy, play->node_count),
                    .cells = g_byte_array_new(),
                    .latest = g_new0(Place, play->node_count),
                    .first = g_new0(Place, play->node_count),
                    .places = g_byte_array_new(),
                    .timeline = json_pack("{s[] s[] s[] s[] s[]}", "time_s", "median", "worst",
                                          "slowed", "off") };
    return film;
}

void film_free(Film *film)
{
    json_decref(film->timeline);
    g_byte_array_unref(film->cells);
    g_byte_array_unref(film->places);
    g_free(film->latest);
    g_free(film->first);
    g_free(film->nodes);
    g_free(film);
}

static void add_point(Film *film, const char *curve, double value)
{
    json_array_append_new(json_object_get(film->timeline, curve), value_rounded(value, 3));
}

static void add_cell(Film *film, uint32_t node, double percent)
{
    const Player *player = &film->play->nodes[node];
    const uint16_t tenths = isnan(percent) ? CELL_OFF : lround(10 * percent);
    const uint8_t cell[CELL_BYTES] = { tenths >> 8, tenths & 0xFF,
                                       lroundf(film->devices->nodes[node].latest.battery_percent),
                                       player->plays ? player->pace : PACE_COUNT };
    g_byte_array_append(film->cells, cell, sizeof cell);
}

static void add_places(const Film *film, const Place *places, GByteArray *bytes)
{
    for (uint32_t node = 0; node < film->play->node_count; node++) {
        if (film->devices->scenario->nodes[node].movement) {
            g_byte_array_append(bytes, (const uint8_t *)&places[node], sizeof(Place));
        }
    }
}

static void end_frame(Film *film, int64_t time_us)
{
    g_autofree double *percents = g_new(double, film->play->node_count);
    size_t on = 0;
    double worst_percent = NAN;
    for (uint32_t node = 0; node < film->play->node_count; node++) {
        const double percent = ratio(film->nodes[node].percent_s, seconds(film->nodes[node].on_us));
        add_cell(film, node, percent);
        worst_percent = fmax(worst_percent, percent);
        percents[on] = percent;
        on += !isnan(percent);
        film->nodes[node] = (Busy){ 0 };
    }
    int64_t pace_us[PACE_COUNT];
    for (Pace pace = 0; pace < PACE_COUNT; pace++) {
        pace_us[pace] = film->play->pace_us[pace] - film->pace_us[pace];
        film->pace_us[pace] = film->play->pace_us[pace];
    }
    add_places(film, film->latest, film->places);
    add_point(film, "time_s", seconds(time_us));
    add_point(film, "median", median(percents, on));
    add_point(film, "worst", worst_percent);
    add_point(film, "slowed", pace_percent(pace_us, PACE_SLOWED));
    add_point(film, "off", pace_percent(pace_us, PACE_OFF));
}

void film_take_position(Film *film, const Record *record)
{
    const MapPoint at = { record->position.x_m, record->position.y_m };
    const GeoPoint point = layout_place(film->devices->scenario, at);
    film->latest[record->node] = (Place){ GINT32_TO_BE(lround(1e6 * point.latitude_deg)),
                                          GINT32_TO_BE(lround(1e6 * point.longitude_deg)) };
    if (record->time_us == 0) {
        film->first[record->node] = film->latest[record->node];
    }
}

void film_take_sample(Film *film, const Record *record)
{
    film->nodes[record->node].percent_s += record->sample.utilization_percent_s;
    film->nodes[record->node].on_us += record->sample.on_us;
    if (record->node + 1 == film->play->node_count &&
        (++film->steps % film->steps_per_frame == 0 ||
         record->time_us == film->devices->scenario->duration_us)) {
        end_frame(film, record->time_us);
    }
}

json_t *film_timeline(const Film *film, json_t *sampled)
{
    if (film->steps_per_frame > 1) {
        value_add_sentence(sampled,
                           "The charts over time and the map merge every %" G_GINT64_FORMAT
                           " steps of timeline.csv into one.",
                           film->steps_per_frame);
    }
    return json_incref(film->timeline);
}

json_t *film_frames(const Film *film)
{
    json_t *movers = json_array();
    for (uint32_t node = 0; node < film->play->node_count; node++) {
        if (film->devices->scenario->nodes[node].movement) {
            json_array_append_new(movers, json_integer(node));
        }
    }
    g_autoptr(GByteArray) places = g_byte_array_new();
    add_places(film, film->first, places);
    g_byte_array_append(places, film->places->data, film->places->len);
    return json_pack("{so so so}", "cells", value_bytes(film->cells->data, film->cells->len),
                     "movers", movers, "places", value_bytes(places->data, places->len));
}
