#ifndef SIM_HEAP_H
#define SIM_HEAP_H

#include <stddef.h>

/* Asks for the next `bytes` that malloc hands out to be on huge pages, which a large world needs:
 * it is visited at random, and with small pages 10,000 nodes take 6 % longer. Memory
 * that is never used costs nothing. A system that declines is only slower. */
void heap_use_huge_pages(size_t bytes);

#endif
