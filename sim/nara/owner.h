/* A player's owner, who looks at the pet now and then and takes a shot if a puzzle is open. Skill
 * is practice: the owner tries some shots at random and enters the best. Owners differ in both,
 * around their group's medians. These habits are assumptions; nobody has measured real ones. */
#ifndef SIM_NARA_OWNER_H
#define SIM_NARA_OWNER_H

#include "firmware-core/puzzle/server.h"
#include "models/random.h"
#include "nara/nara.h"

typedef struct {
    Random random;
    int64_t plays_every_us;
    uint32_t practice_shots;
    int64_t closes_us; /* Of the puzzle that is open. */
    uint8_t puzzle_id;
} Owner;

Owner owner_draw(Random random, int64_t median_plays_every_us, uint32_t median_practice_shots);
/* NEVER_US if the puzzle closes first. */
int64_t owner_next_shot_us(Owner *owner, int64_t now_us);
NaraInput owner_choose_shot(Owner *owner, NaraRule rule);

#endif
