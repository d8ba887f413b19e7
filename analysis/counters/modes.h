/* Figures by mode of the game, made from those by message and by event. */
#ifndef ANALYSIS_COUNTERS_MODES_H
#define ANALYSIS_COUNTERS_MODES_H

#include "analysis/counters/devices.h"
#include "analysis/counters/traffic.h"

void modes_summarize(const Traffic *traffic, const Devices *devices, Summary *summary);

#endif
