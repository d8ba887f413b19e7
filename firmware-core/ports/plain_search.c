#include "plain_search.h"

#include <string.h>

#define MAX_TEXT_BYTES 127
#define MAX_DIGITS 10

/* Returns the number of digits. */
static size_t write_decimal(uint8_t *digits, uint32_t number)
{
    size_t count = 1;
    for (uint32_t rest = number; rest >= 10; rest /= 10) {
        count++;
    }
    for (size_t at = count; at > 0; number /= 10) {
        digits[--at] = (uint8_t)('0' + number % 10);
    }
    return count;
}

static bool ends_in_zeros(const uint8_t digest[NARA_DIGEST_BYTES], uint8_t zero_bits)
{
    uint32_t last_word = 0;
    for (size_t i = NARA_DIGEST_BYTES - sizeof last_word; i < NARA_DIGEST_BYTES; i++) {
        last_word = last_word << 8 | digest[i];
    }
    return (last_word & UINT32_MAX >> (32 - zero_bits)) == 0;
}

uint32_t nara_plain_search(const NaraSearch *search, NaraSha256 *sha256, void *context)
{
    uint8_t message[MAX_TEXT_BYTES + MAX_DIGITS];
    if (search->text_bytes > MAX_TEXT_BYTES) {
        return 0;
    }
    memcpy(message, search->text, search->text_bytes);

    /* Past the highest counter comes 0, which is never one. */
    for (uint32_t counter = search->first_counter; counter != 0 && counter <= search->last_counter;
         counter++) {
        uint8_t digest[NARA_DIGEST_BYTES];
        const size_t digits = write_decimal(&message[search->text_bytes], counter);
        sha256(context, message, search->text_bytes + digits, digest);
        if (ends_in_zeros(digest, search->zero_bits)) {
            return counter;
        }
    }
    return 0;
}
