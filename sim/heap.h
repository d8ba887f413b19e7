#ifndef SIM_HEAP_H
#define SIM_HEAP_H

#include <stddef.h>

/* Asks for the next `bytes` that malloc hands out to be on huge pages, which a large world needs:
 * it is visited at random, and with small pages a fifth of its time goes on finding them. Memory
 * that is never used costs nothing. A system that declines is only slower. */
void heap_use_huge_pages(size_t bytes);

#endif
