/* frames.csv: every frame, arrival, delivery and stop, and each message with its fate. */
#ifndef ANALYSIS_TABLES_FRAME_TABLE_H
#define ANALYSIS_TABLES_FRAME_TABLE_H

#include "analysis/counters/fates.h"
#include "analysis/formats/table.h"

Table *frame_table_open(const char *folder, GError **error);
/* Ignores records that concern no message, and RECORD_MESSAGE_END. */
void frame_table_add(Table *table, const Scenario *scenario, const Record *record);
void frame_table_add_fate(Table *table, const Scenario *scenario, int64_t time_us,
                          const Fate *fate);

#endif
