/* The settings of the game, which each core declares itself. */
#ifndef INPUTS_SETTINGS_NARA_H
#define INPUTS_SETTINGS_NARA_H

#include "inputs/settings/setting.h"
#include "nara/nara.h"

#define BUILT_IN_CORE "built-in"

extern const Section nara_section; /* The built-in core's. */

/* As a table for an array of uint32_t, which lives as long as the arena. */
const Setting *core_settings(Arena *arena, const NaraCore *core);

#endif
