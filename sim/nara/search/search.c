/* The driver: cuts a range of counters into spans, and prepares each for a kernel. */
#include "sim/nara/search/search.h"

#include <string.h>

typedef uint32_t Word;
#define WORD_TARGET
#include "sim/nara/search/sha256_rounds.h"

#define BLOCK_BYTES 64
#define MAX_BLOCKS 3
#define MAX_TEXT_BYTES 127
#define PADDING_MIN_BYTES 9 /* A marker, and the length in 64 bits. */

/* The text and one counter, padded for SHA-256. */
typedef struct {
    uint8_t bytes[MAX_BLOCKS * BLOCK_BYTES];
    size_t counter_end;
    size_t last_block_start;
} Message;

static void message_write(Message *message, const NaraSearch *search, uint32_t counter)
{
    size_t end = search->text_bytes;
    for (uint32_t rest = counter; rest > 0; rest /= 10) {
        end++;
    }
    message->counter_end = end;
    message->last_block_start = (end + PADDING_MIN_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;

    const size_t padded_bytes = message->last_block_start + BLOCK_BYTES;
    memset(message->bytes, 0, padded_bytes);
    memcpy(message->bytes, search->text, search->text_bytes);
    for (size_t at = end; counter > 0; counter /= 10) {
        message->bytes[--at] = '0' + counter % 10;
    }
    message->bytes[end] = 0x80;
    const uint64_t length_bits = GUINT64_TO_BE(end * 8);
    memcpy(&message->bytes[padded_bytes - sizeof length_bits], &length_bits, sizeof length_bits);
}

static void read_block(uint32_t block[16], const uint8_t *bytes)
{
    memcpy(block, bytes, BLOCK_BYTES);
    for (int i = 0; i < 16; i++) {
        block[i] = GUINT32_FROM_BE(block[i]);
    }
}

/* The state after the first `bytes` of the message, which are whole blocks. */
static void hash_blocks(uint32_t state[8], const Message *message, size_t bytes)
{
    memcpy(state, sha256_initial_state, sizeof sha256_initial_state);
    for (size_t start = 0; start < bytes; start += BLOCK_BYTES) {
        uint32_t working[8], block[16];
        memcpy(working, state, sizeof working);
        read_block(block, &message->bytes[start]);
        sha256_rounds(working, block, 64);
        for (int i = 0; i < 8; i++) {
            state[i] += working[i];
        }
    }
}

static uint32_t zero_mask(const NaraSearch *search)
{
    return UINT32_MAX >> (32 - search->zero_bits);
}

/* For the few lengths at which the ending is not wholly in the last block. */
static uint32_t find_singly(const NaraSearch *search, uint32_t first, uint32_t last)
{
    for (uint64_t counter = first; counter <= last; counter++) {
        Message message;
        uint32_t digest[8];
        message_write(&message, search, counter);
        hash_blocks(digest, &message, message.last_block_start + BLOCK_BYTES);
        if ((digest[7] & zero_mask(search)) == 0) {
            return counter;
        }
    }
    return 0;
}

static uint32_t find_in_span(const HashKernel *kernel, const NaraSearch *search, uint32_t first,
                             uint32_t last)
{
    Message message;
    message_write(&message, search, first);
    if (message.counter_end < message.last_block_start + HASH_ENDING_DIGITS) {
        return find_singly(search, first, last);
    }

    const uint32_t thousands = first - first % HASH_ENDINGS;
    HashSpan span;
    span.ending_offset = message.counter_end - HASH_ENDING_DIGITS - message.last_block_start;
    span.first_ending = first - thousands;
    span.last_ending = last - thousands;
    span.zero_mask = zero_mask(search);

    /* The kernel adds each ending's digits. Below 100 the leading ones add nothing to the text. */
    for (uint32_t rest = span.first_ending, at = message.counter_end; rest > 0; rest /= 10) {
        message.bytes[--at] = '0';
    }
    hash_blocks(span.state, &message, message.last_block_start);
    read_block(span.block, &message.bytes[message.last_block_start]);

    const uint32_t ending = kernel->scan(&span);
    return ending <= span.last_ending ? thousands + ending : 0;
}

/* The last counter that has the same length as this one and differs only in its ending. */
static uint64_t span_end(uint64_t counter)
{
    if (counter < 100) {
        return counter < 10 ? 9 : 99;
    }
    return counter - counter % HASH_ENDINGS + HASH_ENDINGS - 1;
}

uint32_t search_find(const HashKernel *kernel, const NaraSearch *search)
{
    g_assert(search->text_bytes <= MAX_TEXT_BYTES && search->first_counter >= 1);
    g_assert(search->zero_bits >= 1 && search->zero_bits <= 32);

    uint32_t found = 0;
    for (uint64_t first = search->first_counter; !found && first <= search->last_counter;
         first = span_end(first) + 1) {
        const uint32_t last = MIN(span_end(first), search->last_counter);
        found = find_in_span(kernel, search, first, last);
    }
    return found;
}
