/* The leaderboard, and each Nara's screen, level, record and rivals. */
#ifndef ANALYSIS_NARA_REPORT_PETS_H
#define ANALYSIS_NARA_REPORT_PETS_H

#include "analysis/nara/play.h"

typedef struct Pets Pets;

Pets *pets_new(const Play *play);
void pets_free(Pets *pets);

void pets_take_battle(Pets *pets, const Battle *battle);
void pets_take_screen(Pets *pets, uint32_t node, const uint8_t frame[NARA_SCREEN_BYTES]);

/* `pets`, best first, and the `screens` that they index. */
json_t *pets_finish(const Pets *pets, json_t *sampled);

#endif
