/* The Shrines of the game nodes, the gateways and the central database, as their records tell them,
 * how soon they agree, and the database's leaderboard. */
#ifndef ANALYSIS_NARA_KEEPERS_H
#define ANALYSIS_NARA_KEEPERS_H

#include "analysis/figures/figures.h"
#include "inputs/scenario/scenario.h"
#include "sim/records/record.h"

typedef struct Keepers Keepers;

Keepers *keepers_new(const Scenario *scenario, bool game_off);
void keepers_free(Keepers *keepers);

/* For RECORD_GAME_EVENT, RECORD_STATE and RECORD_DATABASE. */
void keepers_take(Keepers *keepers, const Record *record);
void keepers_summarize(const Keepers *keepers, Summary *summary);
/* shrines.csv if anybody keeps a Shrine, and leaderboard.csv if there is a gateway. */
bool keepers_write_tables(const Keepers *keepers, const char *folder, GError **error);

#endif
