/* The `terrain` section: which tiles the nodes need, and reading them. */
#ifndef INPUTS_LOAD_TERRAIN_H
#define INPUTS_LOAD_TERRAIN_H

#include "inputs/load/common/loader.h"

bool terrain_read(Loader *loader, GError **error);
/* Spells `terrain: PATH` out as `terrain: { tiles: PATH }`. NULL if there is no terrain. */
Value *terrain_spell_out(Loader *loader);

#endif
