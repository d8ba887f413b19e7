/* The fast version of the core's search callback. Every digest is really computed. */
#ifndef SIM_SEARCH_SEARCH_H
#define SIM_SEARCH_SEARCH_H

#include "nara/platform.h"

/* One for each node. It may hash ahead and remember, since the core asks in short ranges. */
typedef struct Searcher Searcher;

Searcher *searcher_new(void);
void searcher_free(Searcher *searcher);
uint32_t searcher_find(Searcher *searcher, const NaraSearch *search);

#endif
