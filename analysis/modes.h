/* Figures by mode of the game, made from those by message and by event. */
#ifndef ANALYSIS_MODES_H
#define ANALYSIS_MODES_H

#include "analysis/devices.h"
#include "analysis/traffic.h"

void modes_summarize(const Traffic *traffic, const Devices *devices, Summary *summary);

#endif
