/* A hash kernel tries a span of counters that differ only in their last three digits, all of
 * which lie in the message's last block. Every kernel gives the same answers. */
#ifndef SIM_NARA_SEARCH_KERNEL_H
#define SIM_NARA_SEARCH_KERNEL_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define HASH_ENDING_DIGITS 3
#define HASH_ENDINGS 1000
#define HASH_MAX_LANES 16

/* A battle's text puts the ending in this word of the block for nearly every counter. Kernels
 * have a copy compiled for that case, in which the compiler hoists all that does not depend on it:
 * the first four rounds and part of the message schedule. */
#define HASH_USUAL_WORD 4

/* The digest's last word is settled after this many of SHA-256's 64 rounds. */
#define HASH_DECIDING_ROUNDS 61

typedef struct {
    uint32_t state[8];      /* After the earlier blocks. */
    uint32_t block[16];     /* With the character 0 for each digit of the ending. */
    uint32_t ending_offset; /* In bytes from the start of the block. */
    uint32_t first_ending;
    uint32_t last_ending;
    uint32_t zero_mask; /* Of the digest's last word. */
} HashSpan;

/* Each ending's digits as numbers, in the top three bytes; then room for a vector to overrun. */
extern const uint32_t hash_ending_digits[HASH_ENDINGS + HASH_MAX_LANES];

typedef struct {
    const char *name;
    bool (*is_supported)(void);
    /* Returns the first ending that matches, or a number above last_ending. */
    uint32_t (*scan)(const HashSpan *span);
} HashKernel;

extern const HashKernel hash_kernel_avx512, hash_kernel_sha, hash_kernel_avx2; /* x86-64 only. */
extern const HashKernel hash_kernel_portable;

/* Those that this processor can run, fastest first, ending in NULL. */
const HashKernel *const *hash_kernels(void);

/* The fastest, or the one that the environment variable NARASIM_HASH_KERNEL names. */
const HashKernel *hash_kernel_choose(GError **error);
/* The same, for a program that has already reported that error. */
const HashKernel *hash_kernel_chosen(void);

#endif
