/* What a scenario says of a node's part in the game. */
#ifndef INPUTS_SCENARIO_NARA_H
#define INPUTS_SCENARIO_NARA_H

#include "nara/nara.h"

typedef enum { GAME_NONE, GAME_PLAYER, GAME_NODE, GAME_GATEWAY } GameMode;

typedef enum {
    CHEAT_NONE,
    CHEAT_FALSE_COUNTER,
    CHEAT_REPLAY,
    CHEAT_INFLATE,
    CHEAT_FALSE_SHOT,
    CHEAT_FLOOD,
    CHEAT_GARBLE,
    CHEAT_GRIND,
    CHEAT_FALSE_GIVE_UP,
    CHEAT_WALK_AWAY,
    CHEAT_COUNT,
} CheatKind;

/* As a scenario spells them; ends with NULL. */
extern const char *const cheat_names[CHEAT_COUNT + 1];

#endif
