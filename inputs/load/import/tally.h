/* Counts how often each of some words occurs. */
#ifndef INPUTS_LOAD_IMPORT_TALLY_H
#define INPUTS_LOAD_IMPORT_TALLY_H

#include <glib.h>

typedef GHashTable Tally;

Tally *tally_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, g_hash_table_unref)

/* Keeps the pointer. NULL is not counted. */
void tally_add(Tally *tally, const char *word);
/* The commonest, and of those the first in the alphabet; or NULL. */
const char *tally_commonest(Tally *tally);
/* "12 TBEAM, 3 T_DECK, 2 more", commonest first. */
char *tally_describe(Tally *tally);

#endif
