/* Keeps Nara.saved in two slots, written in turn, so that a power cut spoils only the older copy.
 * Each save is one write of less than a flash page. */
#ifndef NARA_STORAGE_H
#define NARA_STORAGE_H

#include "state.h"

/* Loads the newest whole copy. False, with Nara.saved cleared, if there is none. */
bool nara_storage_load(Nara *nara);
void nara_storage_save(Nara *nara);
/* At once, unless there have been too many saves lately for the flash's good. */
void nara_storage_save_soon(Nara *nara);

#endif
