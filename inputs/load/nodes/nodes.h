/* Turns the entries under `nodes` into named, numbered and placed nodes. */
#ifndef INPUTS_LOAD_NODES_NODES_H
#define INPUTS_LOAD_NODES_NODES_H

#include "inputs/load/common/loader.h"

bool nodes_read(Loader *loader, GError **error);

#endif
