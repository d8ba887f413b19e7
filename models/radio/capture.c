/* Whether a frame survives the frames that overlap it. */
#include "models/processor.h"
#include "models/radio/air_state.h"
#include "models/units.h"

/* Overlaps are sifted this many at a time, into a bit each. */
#define SIEVE 32

static const Transmission *overlap_at(const Air *air, const Frame *frame, uint32_t index)
{
    return transmissions_at(&air->transmissions, frame->overlaps.numbers[index]);
}

static void make_room(Air *air, uint32_t overlap_count)
{
    air->scratch_overlaps = 2 * overlap_count;
    air->interferers = g_renew(Interferer, air->interferers, air->scratch_overlaps);
    for (Column *column = air->columns; column < air->columns + KEPT_COLUMNS; column++) {
        g_free(column->present);
        g_free(column->earlier);
        *column = (Column){ .present = g_new0(uint32_t, air->scratch_overlaps + SIEVE),
                            .earlier = g_new(uint32_t, air->scratch_overlaps) };
    }
}

/* A frame's receivers sit in a few words, so most find their column already made. */
static inline const Column *column_for(Air *air, const Overlaps *overlaps, uint32_t word)
{
    const uint32_t count = overlaps->count;
    if (count > air->scratch_overlaps) {
        make_room(air, count);
    }
    Column *column = &air->columns[(overlaps->own * 5 + word) % KEPT_COLUMNS];
    const bool is_kept = column->frame == overlaps->own && column->word == word;
    const Transmissions transmissions = air->transmissions;
    const uint32_t *numbers = overlaps->numbers;
    uint32_t *present = column->present;
    uint32_t *earlier = column->earlier;
    const size_t first = is_kept ? column->count : 0;
    for (size_t i = first; i < count; i++) {
        const Transmission *other = transmissions_at(&transmissions, numbers[i]);
        const LinkWord reached = other->words[word];
        present[i] = reached.present;
        earlier[i] = reached.earlier;
    }
    *column = (Column){ overlaps->own, word, count, present, earlier };
    return column;
}

/* Most overlaps are too far from any one receiver. This form is one that compiles to vectors. */
static inline uint32_t sift(const uint32_t *present, uint32_t count, uint32_t index_bit)
{
#define FOUR_BITS(n) 1U << (n), 2U << (n), 4U << (n), 8U << (n)
    static const uint32_t bits[SIEVE] = { FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),
                                          FOUR_BITS(12), FOUR_BITS(16), FOUR_BITS(20),
                                          FOUR_BITS(24), FOUR_BITS(28) };
    uint32_t absent = 0;
#pragma GCC unroll 4
    for (int i = 0; i < SIEVE; i++) {
        absent |= bits[i] & -(uint32_t)((present[i] & index_bit) == 0);
    }
    return ~absent & (uint32_t)((UINT64_C(1) << MIN(count, SIEVE)) - 1);
}

static float sum_at_mw(const Interferer *first, const Interferer *end, int64_t moment_us)
{
    float sum_mw = 0;
    for (const Interferer *other = first; other < end; other++) {
        sum_mw += (float)(other->end_us > moment_us) * other->signal_mw;
    }
    return sum_mw;
}

/* The sum can rise only when a frame begins, so those are the moments to look at. */
ALSO_FOR_NEWER_PROCESSORS
static Corruption corruption_by_sum(Air *air, const Frame *frame, const Arrival *arrival,
                                    int64_t before_us)
{
    const uint32_t spatial_index = air->links->spatial_indexes[arrival->receiver];
    const uint32_t index_bit = 1U << spatial_index % LINK_WORD_BITS;
    const Column column = *column_for(air, &frame->overlaps, spatial_index / LINK_WORD_BITS);
    const uint64_t key = air->antennas[arrival->receiver].key;
    const float bearable_mw = arrival->signal_mw / air->capture_ratio;
    Interferer *next = air->interferers;
    float so_far_mw = 0; /* An upper bound, which counts frames that have since ended. */
    for (uint32_t first = 0; first < column.count; first += SIEVE) {
        for (uint32_t left = sift(&column.present[first], column.count - first, index_bit); left;
             left &= left - 1) {
            const uint32_t i = first + (uint32_t)__builtin_ctz(left);
            const Transmission *other = overlap_at(air, frame, i);
            if (other->start_us >= before_us) {
                return CORRUPTION_NONE;
            }
            const LinkWord word = { column.present[i], column.earlier[i] };
            const float signal_mw = other->signals_mw[link_word_place(word, index_bit)] *
                                    fading_factor(&air->fading, other->random_key, key);
            *next++ = (Interferer){ other->end_us, signal_mw };
            so_far_mw += signal_mw;
            if (so_far_mw <= bearable_mw) {
                continue;
            }
            const int64_t moment_us = MAX(other->start_us, frame->needed_us);
            const bool is_enough_alone = other->end_us > moment_us && signal_mw > bearable_mw;
            so_far_mw = is_enough_alone ? signal_mw : sum_at_mw(air->interferers, next, moment_us);
            if (so_far_mw > bearable_mw) {
                return part_at(frame, moment_us);
            }
        }
    }
    return CORRUPTION_NONE;
}

/* LoRaSim's rule, where an overlap that spares the later frame's lock harms neither; or ALOHA's. */
static Corruption corruption_by_one(const Air *air, const Frame *frame, const Arrival *arrival)
{
    const Antenna *antenna = &air->antennas[arrival->receiver];
    const bool can_capture = air->reception.interference == INTERFERENCE_PAIRWISE;
    const int64_t grace_us = can_capture ? frame->needed_us - frame->transmission.start_us : 0;
    for (uint32_t i = 0; i < frame->overlaps.count; i++) {
        const Transmission *other = overlap_at(air, frame, i);
        const float other_mw = links_signal_mw(air->links, other->sender, arrival->receiver) *
                               fading_factor(&air->fading, other->random_key, antenna->key);
        if (other_mw < antenna->sensitivity_mw ||
            other->end_us <= frame->transmission.start_us + grace_us ||
            frame->transmission.end_us <= other->start_us + grace_us) {
            continue;
        }
        if (!can_capture || arrival->signal_mw < other_mw * air->capture_ratio) {
            return part_at(frame, other->start_us);
        }
    }
    return CORRUPTION_NONE;
}

Corruption capture_judge(Air *air, Frame *frame, const Arrival *arrival, int64_t before_us)
{
    if (arrival->has_corrupted_preamble) {
        return CORRUPTION_PREAMBLE;
    }
    if (frame->overlaps.unseen != air->transmissions.next) {
        transmissions_gather(&air->transmissions, &frame->overlaps);
    }
    const bool met_another_arrival =
        arrival->began_overlapped ||
        arrival->number_at_receiver != air->radios[arrival->receiver].arrivals;
    if (air->reception.interference != INTERFERENCE_SUM) {
        return met_another_arrival ? corruption_by_one(air, frame, arrival) : CORRUPTION_NONE;
    }
    /* Every other frame is below sensitivity here, which bounds their sum. */
    const float faint_bound_mw =
        (float)frame->overlaps.count * air->antennas[arrival->receiver].sensitivity_mw;
    if (frame->overlaps.count == 0 ||
        (!met_another_arrival && arrival->signal_mw >= faint_bound_mw * air->capture_ratio)) {
        return CORRUPTION_NONE;
    }
    return corruption_by_sum(air, frame, arrival, before_us);
}
