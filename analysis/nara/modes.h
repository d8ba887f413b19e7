/* The game's airtime by mode. A mode is a row airtime.mode.NAME_s in the table of metrics, and has
 * the messages whose names begin with NAME. Those that no row claims are a battle's. */
#ifndef ANALYSIS_NARA_MODES_H
#define ANALYSIS_NARA_MODES_H

#include "analysis/counters/traffic.h"

void modes_summarize(const Traffic *traffic, Summary *summary);

#endif
