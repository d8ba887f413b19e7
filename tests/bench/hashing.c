#include "tests/bench/bench.h"

#include "sim/nara/search/search.h"

#define OPENSSL_SUPPRESS_DEPRECATED /* SHA256_Transform is still its fastest call for one block.   \
                                     */
#include <openssl/sha.h>
#include <stdio.h>

#define ROUNDS 40
#define SEARCHES_PER_ROUND 3
#define TRIES 100000
#define TRIES_PER_CALL 250 /* The core's shortest turns. */
#define MAX_CONTENDERS 8

typedef struct {
    const char *name;
    const HashKernel *kernel; /* NULL for OpenSSL. */
    bool is_afresh;
    double hashes_per_s; /* In its best round. */
} Contender;

/* A battle's text for which no counter matches, from tests/data/battle-counters.csv. */
static const char text[] = "923/624/a13ffe7/";

static void search_with_kernel(const HashKernel *kernel)
{
    for (uint32_t first = 1; first <= TRIES; first += TRIES_PER_CALL) {
        const NaraSearch search = { text, sizeof text - 1, first, first + TRIES_PER_CALL - 1, 16 };
        const uint32_t found = search_find(kernel, &search);
        g_assert(found == 0);
    }
}

/* Only the calls are timed: OpenSSL is spared the counting, padding and testing that a kernel
 * does. Unless each call starts afresh, it must wait for the one before. */
static void transform_with_openssl(bool is_afresh)
{
    const uint8_t block[SHA256_CBLOCK] = { 0 };
    SHA256_CTX initial;
    SHA256_Init(&initial);
    SHA256_CTX context = initial;
    for (int i = 0; i < TRIES; i++) {
        if (is_afresh) {
            memcpy(context.h, initial.h, sizeof context.h);
        }
        SHA256_Transform(&context, block);
    }
}

static void measure(Contender *contender)
{
    const double start_s = bench_processor_s();
    for (int i = 0; i < SEARCHES_PER_ROUND; i++) {
        if (contender->kernel) {
            search_with_kernel(contender->kernel);
        } else {
            transform_with_openssl(contender->is_afresh);
        }
    }
    const double rate = SEARCHES_PER_ROUND * TRIES / (bench_processor_s() - start_s);
    contender->hashes_per_s = MAX(contender->hashes_per_s, rate);
}

static const char *target(const char *name)
{
    if (g_str_equal(name, "avx512")) {
        return "  target: 5 x chained";
    }
    return g_str_equal(name, "sha") ? "  target: 2.5 x chained" : "";
}

double bench_hashes_per_s(GError **error)
{
    Contender chosen = { .kernel = hash_kernel_choose(error) };
    for (int round = 0; chosen.kernel && round < ROUNDS; round++) {
        measure(&chosen);
    }
    return chosen.hashes_per_s;
}

bool bench_hashing(GError **error)
{
    const HashKernel *chosen = hash_kernel_choose(error);
    if (!chosen) {
        return false;
    }
    Contender contenders[MAX_CONTENDERS] = {
        { .name = "OpenSSL SHA256_Transform, chained" },
        { .name = "OpenSSL SHA256_Transform, afresh", .is_afresh = true },
    };
    Contender *end = &contenders[2];
    for (const HashKernel *const *kernel = hash_kernels(); *kernel; kernel++) {
        g_assert(end < &contenders[MAX_CONTENDERS]);
        *end++ = (Contender){ .name = (*kernel)->name, .kernel = *kernel };
    }

    /* Taking turns exposes all to the same load. */
    for (int round = 0; round < ROUNDS; round++) {
        for (Contender *contender = contenders; contender < end; contender++) {
            measure(contender);
        }
    }

    printf("Hash search on one core, %d counters a call; runs use %s\n", TRIES_PER_CALL,
           chosen->name);
    printf("  %-34s %9s %10s %9s\n", "", "million/s", "x chained", "x afresh");
    for (const Contender *contender = contenders; contender < end; contender++) {
        const double rate = contender->hashes_per_s;
        printf("  %-34s %9.1f %10.2f %9.2f%s\n", contender->name, rate / 1e6,
               rate / contenders[0].hashes_per_s, rate / contenders[1].hashes_per_s,
               target(contender->name));
    }
    return true;
}
