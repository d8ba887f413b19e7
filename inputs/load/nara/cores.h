/* Finds a group's core, and reads `nara` by the table of settings that the core exports. */
#ifndef INPUTS_LOAD_NARA_CORES_H
#define INPUTS_LOAD_NARA_CORES_H

#include "inputs/load/common/loader.h"

bool cores_read(Loader *loader, GroupSpec *spec, GError **error);

#endif
