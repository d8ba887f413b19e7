/* A player's owner, who looks at the pet now and then and takes a shot if a puzzle is open. Skill
 * is practice: the owner tries some shots at random and enters the best. Owners differ in both,
 * around their group's medians. These habits are assumptions; nobody has measured real ones. */
#ifndef SIM_NARA_OWNER_H
#define SIM_NARA_OWNER_H

#include "firmware-core/puzzle/server.h"
#include "models/random.h"
#include "nara/nara.h"
#include "sim/world/world.h"

typedef struct {
    Random random;
    int64_t plays_every_us;
    uint32_t practice_shots;
    int64_t closes_us; /* Of the puzzle that is open. */
    uint8_t puzzle_id;
} Owner;

Owner owner_of(const Node *node);
/* Both set the node's TIMER_OWNER for the next shot, unless the puzzle closes first. */
void owner_prompt(Owner *owner, const Node *node, uint8_t puzzle_id, uint32_t open_for_s);
NaraInput owner_take_shot(Owner *owner, const Node *node);

#endif
