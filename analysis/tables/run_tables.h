/* A run's nodes.csv, battles.csv and timeline.csv. docs/outputs.md explains the columns. */
#ifndef ANALYSIS_TABLES_RUN_TABLES_H
#define ANALYSIS_TABLES_RUN_TABLES_H

#include "analysis/counters/devices.h"
#include "analysis/counters/traffic.h"
#include "analysis/nara/play.h"

typedef struct RunTables RunTables;

/* The tables read from the three counters, which must outlive them. */
RunTables *run_tables_open(const char *folder, const Traffic *traffic, const Devices *devices,
                           const Play *play, GError **error);
void run_tables_free(RunTables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunTables, run_tables_free)

void run_tables_add_battle(RunTables *tables, const Battle *battle);
/* Once every node has given its sample for the step that ends at `time_us`. */
void run_tables_add_step(RunTables *tables, int64_t time_us);
bool run_tables_finish(RunTables *tables, GError **error);

#endif
