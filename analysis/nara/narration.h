/* Puts the game's records into words, and finds the battle that a trace asks for. */
#ifndef ANALYSIS_NARA_NARRATION_H
#define ANALYSIS_NARA_NARRATION_H

#include "analysis/nara/battles.h"
#include "inputs/scenario/scenario.h"
#include "sim/records/record.h"

/* Of a RECORD_GAME_EVENT. */
void narration_append_event(GString *line, const Scenario *scenario, const Record *record);
void narration_append_database(GString *line, const DatabaseRecord *change);

/* Whether any record is that of an invite, with which a battle's story begins. */
bool narration_is_invite(const Scenario *scenario, const Record *record);

typedef struct BattleFinder BattleFinder;

/* Battles are numbered from 1 as they finish. */
BattleFinder *battle_finder_new(const Scenario *scenario, uint64_t number);
void battle_finder_free(BattleFinder *finder);
/* Takes any record. True if it finishes that battle, which is then put in `found`. */
bool battle_finder_take(BattleFinder *finder, const Record *record, Battle *found);

#endif
