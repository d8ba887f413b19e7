/* The battles whose stories the map plays: which messages belong to each, and its `outcome`. */
#ifndef ANALYSIS_NARA_REPORT_DUELS_H
#define ANALYSIS_NARA_REPORT_DUELS_H

#include "analysis/nara/battles.h"
#include "analysis/nara/events.h"

#include <jansson.h>

typedef struct Duels Duels;

Duels *duels_new(void);
void duels_free(Duels *duels);

/* Whether a direct game message of this name begins a battle. */
bool duel_begins_with(const char *message_name);
/* Takes such a RECORD_MESSAGE. It borrows `story`, which is NULL if the battle is not followed. */
void duels_begin(Duels *duels, const Record *record, json_t *story);
/* The story to which any other direct game message belongs, or NULL. */
json_t *duels_story_of(const Duels *duels, const Record *record);

void duels_take_event(Duels *duels, const Record *record, const NaraEventInfo *info);
void duels_take_battle(Duels *duels, const Battle *battle);

#endif
