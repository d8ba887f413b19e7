/* The run as a few hundred frames: each node's state for the map, and the timeline's curves.
 * A frame is a whole number of the timeline's steps. */
#ifndef ANALYSIS_DETAILS_TIME_SERIES_H
#define ANALYSIS_DETAILS_TIME_SERIES_H

#include "analysis/counters/devices.h"
#include "analysis/nara/play.h"

typedef struct TimeSeries TimeSeries;

TimeSeries *time_series_new(const Devices *devices, const Play *play);
void time_series_free(TimeSeries *series);

void time_series_take_position(TimeSeries *series, const Record *record);
void time_series_take_sample(TimeSeries *series, const Record *record);

/* Adds to `sampled` if steps were merged. */
json_t *time_series_timeline(const TimeSeries *series, json_t *sampled);
/* Kept in report.json as `film`.
 * `cells`: four bytes for each frame and node. They are utilisation in tenths of a percent (0xFFFF
 * if it was off throughout), battery percent, and the Pace, or PACE_COUNT if it does not play.
 * `places`: for time 0 and each frame, and each of the `movers`, its latitude and longitude in
 * millionths of a degree, four bytes each. High bytes come first. */
json_t *time_series_frames(const TimeSeries *series);

#endif
