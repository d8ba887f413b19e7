/* The run as a few hundred frames: each node's state for the map, and the timeline's curves.
 * A frame is a whole number of the timeline's steps. */
#ifndef ANALYSIS_REPORT_FILM_H
#define ANALYSIS_REPORT_FILM_H

#include "analysis/counters/devices.h"
#include "analysis/counters/play.h"

typedef struct Film Film;

Film *film_new(const Devices *devices, const Play *play);
void film_free(Film *film);

void film_take_position(Film *film, const Record *record);
void film_take_sample(Film *film, const Record *record);

/* Adds to `sampled` if steps were merged. */
json_t *film_timeline(const Film *film, json_t *sampled);
/* `cells`: four bytes for each frame and node. They are utilisation in tenths of a percent (0xFFFF
 * if it was off throughout), battery percent, and the Pace, or PACE_COUNT if it does not play.
 * `places`: for time 0 and each frame, and each of the `movers`, its latitude and longitude in
 * millionths of a degree, four bytes each. High bytes come first. */
json_t *film_frames(const Film *film);

#endif
