/* Makes a folder of results appear whole or not at all: they are built in a hidden folder beside
 * it, and the two change places in one step. The earlier results are deleted only if their manifest
 * vouches for them, and are otherwise moved aside. Interrupts wait while a staging folder exists.
 */
#ifndef EXPERIMENTS_FOLDERS_STAGING_H
#define EXPERIMENTS_FOLDERS_STAGING_H

#include "experiments/folders/result_folder.h"

typedef struct Staging Staging;

/* Fails at once if `target` may not be replaced or cannot be written. */
Staging *staging_begin(const char *target, const FolderKind *kind, GError **error);
/* The empty folder to fill. */
const char *staging_path(const Staging *staging);
/* Says on standard error where earlier results went, if they were kept. Fails if an interrupt is
 * waiting. */
bool staging_publish(Staging *staging, GError **error);
/* Clears away all that was not published. */
void staging_free(Staging *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Staging, staging_free)

#endif
