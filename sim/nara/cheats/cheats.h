/* Dishonest players. Each runs the unmodified core, and sits between it and the mesh. */
#ifndef SIM_NARA_CHEATS_CHEATS_H
#define SIM_NARA_CHEATS_CHEATS_H

#include "inputs/scenario/scenario.h"
#include "models/random.h"
#include "nara/platform.h"

typedef struct Cheater Cheater;

typedef bool CheatSendFunc(void *context, const NaraPacket *packet);

/* `send` reaches the mesh, and gets the platform's context. The platform must outlive it. */
Cheater *cheater_new(const NodeGroup *group, const NaraPlatform *platform, CheatSendFunc *send,
                     Random random);
void cheater_free(Cheater *cheater);

/* Sends what the core wanted to, or something else. */
bool cheater_send(Cheater *cheater, const NaraPacket *packet);
/* What the core gets in place of a random word. */
uint32_t cheater_draw(Cheater *cheater, uint32_t word);
/* Overhears what is delivered to the core. */
void cheater_hear(Cheater *cheater, const NaraPacket *packet);
/* Does what it does unprompted, and returns the time until it does so again, or NEVER_US. */
int64_t cheater_act(Cheater *cheater);

#endif
