/* The settings of the run as a whole: the top level's own, and the sections that no group has. */
#ifndef INPUTS_LOAD_TOP_LEVEL_H
#define INPUTS_LOAD_TOP_LEVEL_H

#include "inputs/load/common/loader.h"

bool top_level_read(Loader *loader, GError **error);

#endif
