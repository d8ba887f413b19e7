/* Turns each entry under `events` into one event for each node that it selects. */
#ifndef INPUTS_LOAD_EVENTS_H
#define INPUTS_LOAD_EVENTS_H

#include "inputs/load/common/loader.h"

bool events_read(Loader *loader, GError **error);

#endif
