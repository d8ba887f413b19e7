/* Reading a user's file, which may be a pipe, up to a limit. */
#ifndef INPUTS_YAML_FILE_H
#define INPUTS_YAML_FILE_H

#include "inputs/yaml/value.h"

/* The one that origin.source names. */
GString *file_read_whole(Origin origin, GError **error);

#endif
