/* The fast version of the core's search callback. Every digest is really computed. */
#ifndef SIM_SEARCH_SEARCH_H
#define SIM_SEARCH_SEARCH_H

#include "nara/platform.h"
#include "sim/search/kernel.h"

/* Holds only the choice of kernel, so any number of nodes may share one. */
typedef struct Searcher Searcher;

/* Uses hash_kernel_choose(), which the program must have called before, to report its error. */
Searcher *searcher_new(void);
Searcher *searcher_new_with(const HashKernel *kernel);
void searcher_free(Searcher *searcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Searcher, searcher_free)

/* Returns the counter, or 0 if none in the range matches. */
uint32_t searcher_find(Searcher *searcher, const NaraSearch *search);

#endif
