/* Brings measured links from files into the tree, as entries under `links`. */
#ifndef INPUTS_LOAD_LINKS_MEASURED_FILES_H
#define INPUTS_LOAD_LINKS_MEASURED_FILES_H

#include "inputs/load/common/loader.h"

#define MEASURED_MAX 20000

bool measured_take_files(Loader *loader, Value *entries, GError **error);

#endif
