/* `edit`: changes to single imported nodes, which are named by name or id. */
#ifndef INPUTS_LOAD_IMPORT_EDITS_H
#define INPUTS_LOAD_IMPORT_EDITS_H

#include "inputs/load/common/loader.h"

bool edits_apply(Loader *loader, GError **error);

#endif
