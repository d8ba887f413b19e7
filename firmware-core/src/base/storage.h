/* When Nara.saved is stored. Each save is one write of less than a flash page. */
#ifndef NARA_STORAGE_H
#define NARA_STORAGE_H

#include "state.h"

/* Loads what this mode saved last, or else clears Nara.saved. Nara.has_begun tells which. */
void nara_storage_load(Nara *nara);
void nara_storage_boot(Nara *nara);
void nara_storage_save(Nara *nara);
/* At once, unless there have been too many saves lately for the flash's good. */
void nara_storage_save_soon(Nara *nara);

#endif
