/* Whether a frame survives the frames that overlap it. */
#include "models/radio/air_state.h"
#include "models/units.h"

static inline float signal_at_mw(const Air *air, const Burst *burst, uint32_t receiver)
{
    return links_signal_mw(air->links, burst->sender, receiver) *
           fading_factor(&air->fading, burst->luck, air->antennas[receiver].key);
}

/* Most overlaps are too far from any one receiver. They are sifted out without a branch, since
 * nobody could predict it. */
static uint32_t list_interferers(Air *air, const Frame *frame, uint32_t receiver)
{
    const Links links = *air->links;
    const Burst *other = frame->overlaps;
    Interferer *next = air->interferers;
    for (const Burst *last = other + frame->overlap_count; other < last; other++) {
        next->burst = other;
        next += links_has_place(&links, other->sender, receiver);
    }
    return (uint32_t)(next - air->interferers);
}

/* The sum can rise only when a frame begins, so those are the moments to look at. */
static int64_t ruined_by_sum_us(Air *air, const Frame *frame, const Arrival *arrival)
{
    const float bearable_mw = arrival->signal_mw / air->capture_ratio;
    const uint32_t count = list_interferers(air, frame, arrival->receiver);
    Interferer *others = air->interferers;
    float so_far_mw = 0; /* An upper bound, which counts frames that have since ended. */
    for (uint32_t i = 0; i < count; i++) {
        others[i].signal_mw = signal_at_mw(air, others[i].burst, arrival->receiver);
        so_far_mw += others[i].signal_mw;
        if (so_far_mw <= bearable_mw) {
            continue;
        }
        const int64_t moment_us = MAX(others[i].burst->start_us, frame->needed_us);
        so_far_mw = 0;
        for (uint32_t j = 0; j <= i; j++) {
            so_far_mw += (float)(others[j].burst->end_us > moment_us) * others[j].signal_mw;
        }
        if (so_far_mw > bearable_mw) {
            return moment_us;
        }
    }
    return NEVER_US;
}

/* LoRaSim's rule, where an overlap that spares the later frame's lock harms neither; or ALOHA's. */
static int64_t ruined_by_one_us(const Air *air, const Frame *frame, const Arrival *arrival)
{
    const bool can_capture = air->reception.interference == INTERFERENCE_PAIRWISE;
    const int64_t grace_us = can_capture ? frame->needed_us - frame->burst.start_us : 0;
    for (uint32_t i = 0; i < frame->overlap_count; i++) {
        const Burst *other = &frame->overlaps[i];
        const float other_mw = signal_at_mw(air, other, arrival->receiver);
        if (other_mw < air->antennas[arrival->receiver].sensitivity_mw ||
            other->end_us <= frame->burst.start_us + grace_us ||
            frame->burst.end_us <= other->start_us + grace_us) {
            continue;
        }
        if (!can_capture || arrival->signal_mw < other_mw * air->capture_ratio) {
            return MAX(other->start_us, frame->needed_us);
        }
    }
    return NEVER_US;
}

int64_t capture_ruined_at_us(Air *air, const Frame *frame, const Arrival *arrival)
{
    if (arrival->has_ruined_preamble) {
        return frame->needed_us;
    }
    const bool met_another_arrival =
        arrival->began_overlapped ||
        arrival->number_at_receiver != air->radios[arrival->receiver].arrivals;
    if (air->reception.interference != INTERFERENCE_SUM) {
        return met_another_arrival ? ruined_by_one_us(air, frame, arrival) : NEVER_US;
    }
    /* Every other frame is below sensitivity here, which bounds their sum. */
    const float faint_bound_mw =
        (float)frame->overlap_count * air->antennas[arrival->receiver].sensitivity_mw;
    if (!met_another_arrival && arrival->signal_mw >= faint_bound_mw * air->capture_ratio) {
        return NEVER_US;
    }
    if (frame->overlap_count > air->interferer_capacity) {
        air->interferer_capacity = frame->overlap_capacity;
        air->interferers = g_renew(Interferer, air->interferers, frame->overlap_capacity);
    }
    return ruined_by_sum_us(air, frame, arrival);
}
