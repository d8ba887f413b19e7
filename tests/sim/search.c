#include "sim/nara/search/search.h"

#include "firmware-core/ports/plain_search.h"
#include "inputs/text/error.h"
#include "models/random.h"
#include "tests/support/files.h"

#include <criterion/criterion.h>
#include <openssl/evp.h>

extern const HashKernel search_16_lanes;

static void openssl_sha256(G_GNUC_UNUSED void *context, const uint8_t *bytes, size_t count,
                           uint8_t digest[NARA_DIGEST_BYTES])
{
    static EVP_MD *sha256;
    if (!sha256) {
        sha256 = EVP_MD_fetch(NULL, "SHA256", NULL);
    }
    if (!EVP_Digest(bytes, count, digest, NULL, sha256, NULL)) {
        cr_assert_fail("OpenSSL could not hash");
    }
}

/* Shares no code with the searches under test. */
static uint32_t reference_find(const NaraSearch *search)
{
    char message[160];
    memcpy(message, search->text, search->text_bytes);
    for (uint64_t counter = search->first_counter; counter <= search->last_counter; counter++) {
        uint8_t digest[NARA_DIGEST_BYTES];
        const int digits = sprintf(&message[search->text_bytes], "%u", (unsigned)counter);
        openssl_sha256(NULL, (const uint8_t *)message, search->text_bytes + digits, digest);

        int zeros = 0;
        while (zeros < search->zero_bits && !(digest[31 - zeros / 8] >> zeros % 8 & 1)) {
            zeros++;
        }
        if (zeros == search->zero_bits) {
            return counter;
        }
    }
    return 0;
}

static void assert_finds(const char *name, uint32_t found, const NaraSearch *search,
                         uint32_t expected)
{
    /* A Criterion assertion that passes is too slow to make a hundred thousand times. */
    if (found != expected) {
        cr_assert_fail("%s found %u, not %u: %zu bytes of text, counters %u to %u, %d zero bits",
                       name, found, expected, search->text_bytes, search->first_counter,
                       search->last_counter, search->zero_bits);
    }
}

static void assert_kernel_finds(const HashKernel *kernel, const NaraSearch *search,
                                uint32_t expected)
{
    assert_finds(kernel->name, search_find(kernel, search), search, expected);
}

static void assert_all_find(const NaraSearch *search, uint32_t expected)
{
    for (const HashKernel *const *kernel = hash_kernels(); *kernel; kernel++) {
        assert_kernel_finds(*kernel, search, expected);
    }
    assert_kernel_finds(&search_16_lanes, search, expected);
    assert_finds("plain", nara_plain_search(search, openssl_sha256, NULL), search, expected);
}

/* Walks from match to match through the range, and returns how many there were. */
static int assert_all_agree_with_openssl(NaraSearch search)
{
    for (int matches = 0;; matches++) {
        const uint32_t expected = reference_find(&search);
        assert_all_find(&search, expected);
        if (expected == 0 || expected == search.last_counter) {
            return matches + (expected != 0);
        }
        search.first_counter = expected + 1;
    }
}

static void fill_randomly(char *text, size_t bytes, Random *random)
{
    for (size_t i = 0; i < bytes; i++) {
        text[i] = (char)random_below(random, 256);
    }
}

Test(search, finds_every_counter_in_the_table)
{
    g_autoptr(GPtrArray) rows = test_table_read("battle-counters.csv");
    cr_assert_geq(rows->len, 60);
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        const uint32_t counter = g_ascii_strtoull(row[1], NULL, 10);
        NaraSearch search = { row[0], strlen(row[0]), 1, 100000, 16 };
        assert_kernel_finds(hash_kernels()[0], &search, counter);

        /* The slower searches try only the last stretch. */
        search.first_counter = MAX(counter ? counter : 100000, 2001) - 2000;
        assert_all_find(&search, counter);
    }
}

Test(search, agrees_with_openssl_at_every_text_length_as_the_counter_gains_a_digit)
{
    Random random = random_stream(1, 0, "search");
    char text[127];
    int matches = 0;
    for (size_t bytes = 0; bytes <= sizeof text; bytes++) {
        for (uint64_t power = 10; power <= UINT32_MAX; power *= 10) {
            fill_randomly(text, bytes, &random);
            const NaraSearch search = { text, bytes, MAX(power, 21) - 20, power + 19, 3 };
            matches += assert_all_agree_with_openssl(search);
        }
    }
    /* One in eight of 128 * 349 counters is 5,584, with a standard deviation of 70. */
    cr_assert(matches > 5200 && matches < 6000, "%d matches", matches);
}

Test(search, agrees_with_openssl_on_random_ranges)
{
    Random random = random_stream(2, 0, "search");
    char text[127];
    int matches = 0;
    for (int round = 0; round < 200; round++) {
        /* Half are as long as a battle's, which has its own copy of each kernel. */
        const size_t bytes = round % 2 ? 14 + random_below(&random, 4) : random_below(&random, 128);
        const uint32_t first = 1 + random_below(&random, round % 4 ? 100000 : 4000000000U);
        const uint32_t last = first + random_below(&random, 1500);
        const uint8_t zero_bits = 4 + random_below(&random, 8);
        fill_randomly(text, bytes, &random);
        matches +=
            assert_all_agree_with_openssl((NaraSearch){ text, bytes, first, last, zero_bits });
    }
    cr_assert_gt(matches, 1000);
}

Test(search, stops_at_the_highest_counter)
{
    Random random = random_stream(3, 0, "search");
    char text[127];
    int matches = 0;
    for (size_t bytes = 0; bytes <= sizeof text; bytes++) {
        fill_randomly(text, bytes, &random);
        const NaraSearch search = { text, bytes, UINT32_MAX - 20, UINT32_MAX, 1 };
        matches += assert_all_agree_with_openssl(search);
    }
    cr_assert_gt(matches, 1000);
}

Test(search, a_match_just_outside_the_range_is_not_found)
{
    /* The digest printed in Nara's proposal. */
    const char *text = "750/271/4359109c";
    const uint32_t counter = 54633;
    for (uint32_t width = 1; width <= 2 * HASH_MAX_LANES; width++) {
        assert_all_find(&(NaraSearch){ text, 16, counter - width, counter - 1, 16 }, 0);
        assert_all_find(&(NaraSearch){ text, 16, counter + 1, counter + width, 16 }, 0);
        assert_all_find(&(NaraSearch){ text, 16, counter - width + 1, counter, 16 }, counter);
    }
    assert_all_find(&(NaraSearch){ text, 16, counter, counter - 1, 16 }, 0);
}

Test(search, counts_all_32_zero_bits)
{
    /* sha256sum prints a digest that ends in 6c00000000 for this text and counter. */
    const uint32_t counter = 2368349424;
    assert_all_find(&(NaraSearch){ "nara/", 5, counter - 100, counter + 100, 32 }, counter);
    assert_all_find(&(NaraSearch){ "750/271/4359109c", 16, 54633, 54633, 32 }, 0);
}

Test(search, the_environment_may_name_the_kernel)
{
    g_unsetenv("NARASIM_HASH_KERNEL");
    cr_assert_eq(hash_kernel_choose(NULL), hash_kernels()[0]);

    g_setenv("NARASIM_HASH_KERNEL", "portable", TRUE);
    cr_assert_eq(hash_kernel_choose(NULL), &hash_kernel_portable);

    g_autoptr(GError) error = NULL;
    g_setenv("NARASIM_HASH_KERNEL", "abacus", TRUE);
    cr_assert_null(hash_kernel_choose(&error));
    cr_assert(g_error_matches(error, NARASIM_ERROR, NARASIM_ERROR_BAD_INPUT));
    cr_assert(strstr(error->message, "abacus") && strstr(error->message, "portable"));
}
