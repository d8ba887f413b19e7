/* Ways to get more out of the processor. None changes a result. */
#ifndef MODELS_PROCESSOR_H
#define MODELS_PROCESSOR_H

#include <stddef.h>
#include <stdint.h>

#define CACHE_LINE_BYTES 64
/* The processor follows a longer run by itself. */
#define PREFETCH_RUN_BYTES 512
/* Below this, a mesh stays in the cache and prefetching only costs time. */
#define PREFETCH_FROM_NODES 256

/* Compiles a function a second time, with the wider vectors and the bit counting that the x86-64
 * baseline lacks. One of the two is chosen at start-up. */
#ifdef __x86_64__
#define ALSO_FOR_NEWER_PROCESSORS __attribute__((target_clones("avx2", "default")))
#else
#define ALSO_FOR_NEWER_PROCESSORS
#endif

/* A large mesh does not fit in the cache, and asking for many lines at once takes a tenth as long
 * as missing each in turn. Unless it is inlined, the compiler drops a call that has no effect. */
__attribute__((always_inline)) static inline void prefetch(const void *start, size_t bytes)
{
    const char *end = (const char *)start + bytes;
    for (const char *line = (const char *)start - (uintptr_t)start % CACHE_LINE_BYTES; line < end;
         line += CACHE_LINE_BYTES) {
        __builtin_prefetch(line);
    }
}

#endif
