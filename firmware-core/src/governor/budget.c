#include "budget.h"

#include "../base/numbers.h"
#include "governor.h"

#define HILLTOP_RATIO 5
#define SAVINGS_MS (4 * HOUR_MS)

#define BROADCAST_OVERHEAD_BYTES 23
#define DIRECT_OVERHEAD_BYTES 35
#define USUAL_FRAME_BYTES 54

/* Semtech's formula with Meshtastic's preamble of 16 symbols. */
static uint32_t airtime_ms(const Nara *nara, uint32_t frame_bytes)
{
    NaraRadio radio = nara_read_radio(nara);
    uint32_t symbol_us = (10000U << radio.spreading_factor) / (radio.bandwidth_hz / 100);
    uint32_t block_bits = 4 * (radio.spreading_factor - (symbol_us >= 16000 ? 2 : 0));
    uint32_t bits = 8 * frame_bytes + 44 - 4 * radio.spreading_factor;
    uint32_t symbols = 28 + radio.coding_rate * ((bits + block_bits - 1) / block_bits);

    return (symbols * symbol_us + symbol_us / 4 + 999) / 1000;
}

/* Transmissions in a flood. Among many nodes, most hear another relay first and cancel theirs. */
static uint32_t flood_frames(const Nara *nara, uint8_t hop_limit)
{
    uint32_t may_relay = hop_limit ? nara->governor.census.within[hop_limit - 1] : 0;

    return 1 + MIN((may_relay + 1) / 2, 2 + may_relay / 3);
}

/* Charging for this many listeners at least is what keeps to `transmit_ppm`, and so protects
 * batteries where there are too few nodes to fill the channel. */
static uint32_t least_listeners(const Nara *nara)
{
    return MAX(1, nara->settings[SETTING_BUDGET_PERMILLE] * 1000 /
                      nara->settings[SETTING_TRANSMIT_PPM]);
}

/* A neighbour on a hilltop may hear every node that is one hop from us. It is allowed twice the
 * mean load, so those nodes count half. On flat ground they are at most four times the neighbours.
 * More than that shows a real hilltop, which also hears the many whose frames it loses to
 * collisions, and which every flood depends on: then most of the crowd counts. */
static uint32_t listeners(const Nara *nara)
{
    const Census *census = &nara->governor.census;
    uint32_t neighbours = census->within[0] + 1;
    uint32_t count = MAX(neighbours, census->within[1] / 2);

    if (census->within[1] > HILLTOP_RATIO * neighbours) {
        count = MAX(count, census->within[HOPS_MAX] * 3 / 4);
    }
    return count * (nara_is_learning(nara) ? 2 : 1);
}

static uint32_t cost_ms(const Nara *nara, uint8_t hop_limit, uint32_t frame_bytes)
{
    uint64_t cost = (uint64_t)airtime_ms(nara, frame_bytes) * flood_frames(nara, hop_limit) *
                    MAX(listeners(nara), least_listeners(nara));

    return (uint32_t)MIN(cost, DAY_MS);
}

static int32_t budget_ms(const Nara *nara, uint32_t period_ms)
{
    return (int32_t)(period_ms / 1000 * nara->settings[SETTING_BUDGET_PERMILLE]);
}

/* The budget tapers to half between a busy channel and a congested one. */
void nara_budget_earn(Nara *nara, uint32_t period_ms)
{
    Governor *governor = &nara->governor;
    int32_t busy = (int32_t)nara_threshold_permille(nara, SETTING_BUSY_PERCENT);
    int32_t silent = (int32_t)nara_threshold_permille(nara, SETTING_SILENT_PERCENT);
    int32_t income_ms = budget_ms(nara, period_ms);

    if (governor->load_permille > busy && silent > busy) {
        income_ms -=
            income_ms * (MIN(governor->load_permille, silent) - busy) / (silent - busy) / 2;
    }
    /* No savings build up during a pause, so no surge follows it. */
    int32_t most_ms = nara_governor_state(nara) == GOVERNOR_OFF ? 0 : budget_ms(nara, SAVINGS_MS);
    governor->credit_ms = MIN(governor->credit_ms + income_ms, most_ms);
}

/* Where the budget binds, credit is spent as it comes, and answers keep many in debt. Starting from
 * such a spread, a mesh plays at its steady rate at once, with no lull and no surge after it. */
void nara_budget_stagger(Nara *nara)
{
    uint32_t battle_ms = MIN(MESSAGES_PER_SIDE * cost_ms(nara, 0, USUAL_FRAME_BYTES),
                             (uint32_t)budget_ms(nara, SAVINGS_MS));

    nara->governor.credit_ms += (int32_t)(nara_random_below(nara, 2 * battle_ms) - battle_ms);
}

void nara_budget_settle(Nara *nara)
{
    if (nara->governor.reason == REASON_QUIET) {
        nara->governor.credit_ms = budget_ms(nara, SAVINGS_MS) / 2;
        return;
    }
    nara->governor.credit_ms = 0;
    nara_budget_stagger(nara);
}

/* What costs more than can be saved is bought on full savings, and the rest is owed. */
bool nara_governor_affords(const Nara *nara, Spending spending, uint8_t hop_limit,
                           uint32_t messages)
{
    if (!nara_is_governed(nara)) {
        return true;
    }
    int32_t savings_ms = budget_ms(nara, SAVINGS_MS);
    int32_t price_ms = (int32_t)(messages * cost_ms(nara, hop_limit, USUAL_FRAME_BYTES));
    int32_t loan_ms = spending == SPEND_TO_ANSWER ? savings_ms : 0;

    return (hop_limit == 0 || price_ms <= budget_ms(nara, DAY_MS)) &&
           nara->governor.credit_ms + loan_ms >= MIN(price_ms, savings_ms);
}

void nara_governor_charge(Nara *nara, const NaraPacket *packet)
{
    uint32_t overhead_bytes =
        packet->to == NARA_BROADCAST ? BROADCAST_OVERHEAD_BYTES : DIRECT_OVERHEAD_BYTES;

    if (nara_is_governed(nara)) {
        nara->governor.credit_ms -=
            (int32_t)cost_ms(nara, packet->hop_limit, overhead_bytes + packet->payload_bytes);
    }
}

uint32_t nara_governor_messages_per_day(const Nara *nara, uint8_t hop_limit)
{
    if (!nara_is_governed(nara)) {
        return UINT32_MAX;
    }
    return (uint32_t)budget_ms(nara, DAY_MS) / cost_ms(nara, hop_limit, USUAL_FRAME_BYTES);
}

uint32_t nara_governor_spread_ms(const Nara *nara)
{
    if (!nara_is_governed(nara)) {
        return 0;
    }
    return listeners(nara) * airtime_ms(nara, BROADCAST_OVERHEAD_BYTES) /
           nara->settings[SETTING_BUDGET_PERMILLE] * 1000;
}
