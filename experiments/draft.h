/* Makes a run folder appear whole or not at all: results are built in a hidden folder beside it,
 * and the two change places in one step. Interrupts wait while a draft exists. */
#ifndef EXPERIMENTS_DRAFT_H
#define EXPERIMENTS_DRAFT_H

#include <glib.h>
#include <stdbool.h>

typedef struct Draft Draft;

/* Fails at once if `target` may not be replaced or cannot be written. */
Draft *draft_begin(const char *target, GError **error);
/* The empty folder to fill. */
const char *draft_path(const Draft *draft);
bool draft_publish(Draft *draft, GError **error);
/* Clears away all that was not published. */
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

#endif
