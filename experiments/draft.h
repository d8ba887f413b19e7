/* Makes a folder of results appear whole or not at all: they are built in a hidden folder beside
 * it, and the two change places in one step. The earlier results are deleted only if their manifest
 * vouches for them, and are otherwise moved aside. Interrupts wait while a draft exists. */
#ifndef EXPERIMENTS_DRAFT_H
#define EXPERIMENTS_DRAFT_H

#include "experiments/result_folder.h"

typedef struct Draft Draft;

/* Fails at once if `target` may not be replaced or cannot be written. */
Draft *draft_begin(const char *target, const FolderKind *kind, GError **error);
/* The empty folder to fill. */
const char *draft_path(const Draft *draft);
/* Says on standard error where earlier results went, if they were kept. Fails if an interrupt is
 * waiting. */
bool draft_publish(Draft *draft, GError **error);
/* Clears away all that was not published. */
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

#endif
