/* Built-in boards, those under `boards`, and the figures that a group overrides. */
#ifndef INPUTS_LOAD_NODES_BOARDS_H
#define INPUTS_LOAD_NODES_BOARDS_H

#include "inputs/load/common/loader.h"

bool boards_check(Loader *loader, GError **error);
bool boards_read(Loader *loader, GroupSpec *spec, GError **error);

#endif
