/* Reading a user's file, which may be a pipe, up to a limit. */
#ifndef SIM_SCENARIO_FILE_H
#define SIM_SCENARIO_FILE_H

#include "sim/scenario/value.h"

/* The one that origin.source names. */
GString *file_read_whole(Origin origin, GError **error);

#endif
