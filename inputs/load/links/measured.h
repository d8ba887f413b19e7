/* Links with a measured SNR: the model's error against them, its fit, and the links themselves. */
#ifndef INPUTS_LOAD_LINKS_MEASURED_H
#define INPUTS_LOAD_LINKS_MEASURED_H

#include "inputs/load/common/loader.h"

/* Reads the entries under `links` that have an SNR or a file. */
bool measured_read(Loader *loader, GError **error);

#endif
