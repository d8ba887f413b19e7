/* --set KEY=VALUE changes the tree before it is read, so it passes the same checks as a file. */
#ifndef INPUTS_LOAD_OVERRIDES_H
#define INPUTS_LOAD_OVERRIDES_H

#include "inputs/load/common/loader.h"

/* Applies one KEY=VALUE to the tree. */
bool override_apply(Loader *loader, const char *assignment, GError **error);

#endif
