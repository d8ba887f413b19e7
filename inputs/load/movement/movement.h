/* A group's `movement`: who moves, and how. Every draw is keyed by the node. */
#ifndef INPUTS_LOAD_MOVEMENT_MOVEMENT_H
#define INPUTS_LOAD_MOVEMENT_MOVEMENT_H

#include "inputs/load/common/loader.h"

bool movement_read(Loader *loader, GError **error);

#endif
