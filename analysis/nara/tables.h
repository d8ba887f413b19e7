/* battles.csv, and the game's columns of nodes.csv and timeline.csv. */
#ifndef ANALYSIS_NARA_TABLES_H
#define ANALYSIS_NARA_TABLES_H

#include "analysis/formats/table.h"
#include "analysis/nara/play.h"

Table *battle_table_open(const char *folder, GError **error);
void battle_table_add(Table *table, const Scenario *scenario, const Battle *battle);

#define PLAYER_COLUMNS                                                                             \
    "game,points,verified_points,recovered_points,wins,losses,draws,"                              \
    "governor,governor_reason,slowed_percent,disabled_percent,level,rank,dna"
void player_columns_add(Table *table, const Play *play, uint32_t node);

#define PLAY_STEP_COLUMNS "battles,slowed_percent,disabled_percent"
void play_step_columns_add(Table *table, const PlayStep *step);

#endif
