/* Whether a frame survives the frames that overlap it. */
#include "models/radio/air_state.h"
#include "models/units.h"

static inline float signal_at_mw(const Air *air, const Burst *burst, uint32_t receiver)
{
    return links_signal_mw(air->links, burst->sender, receiver) *
           fading_factor(&air->fading, burst->luck, air->antennas[receiver].key);
}

/* The sum can rise only when a frame begins, so those are the moments to look at. */
static int64_t ruined_by_sum_us(Air *air, const Frame *frame, const Arrival *arrival)
{
    const float bearable_mw = arrival->signal_mw / air->capture_ratio;
    float *signals_mw = air->overlap_signals_mw;
    float so_far_mw = 0; /* An upper bound, which counts frames that have since ended. */
    for (uint32_t i = 0; i < frame->overlap_count; i++) {
        const Burst *other = &frame->overlaps[i];
        signals_mw[i] = signal_at_mw(air, other, arrival->receiver);
        so_far_mw += signals_mw[i];
        if (so_far_mw <= bearable_mw) {
            continue;
        }
        const int64_t moment_us = MAX(other->start_us, frame->needed_us);
        so_far_mw = 0;
        for (uint32_t j = 0; j <= i; j++) {
            so_far_mw += (float)(frame->overlaps[j].end_us > moment_us) * signals_mw[j];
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
    if (frame->overlap_count > air->overlap_signals_capacity) {
        air->overlap_signals_capacity = frame->overlap_capacity;
        air->overlap_signals_mw = g_renew(float, air->overlap_signals_mw, frame->overlap_capacity);
    }
    return ruined_by_sum_us(air, frame, arrival);
}
