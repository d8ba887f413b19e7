#include "sim/heap.h"

#include <limits.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void heap_use_huge_pages(size_t bytes)
{
    /* One block makes the heap grow, and stays in it when it is freed. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    char *volatile block = malloc(bytes);
    if (block) {
        madvise(block - (uintptr_t)block % (uintptr_t)getpagesize(), bytes, MADV_HUGEPAGE);
    }
    free(block);
}
