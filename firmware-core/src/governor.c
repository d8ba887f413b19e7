#include "governor.h"

#include "census.h"
#include "clock.h"
#include "events.h"
#include "numbers.h"

#define SAMPLE_EVERY_MS (2 * MINUTE_MS)
#define SAMPLES_PER_CENSUS 8
#define SMOOTHING_SAMPLES 5
#define HYSTERESIS_PERMILLE 40
#define CALM_SAMPLES_MAX 10
#define START_MARGIN_PERMILLE 30
#define QUIET_MESH_NODES 16
#define HILLTOP_RATIO 5
#define FADE_MARGIN_DB 5
#define SAVINGS_MS (4 * HOUR_MS)

#define BROADCAST_OVERHEAD_BYTES 23
#define DIRECT_OVERHEAD_BYTES 35
#define USUAL_FRAME_BYTES 54

static const struct {
    uint8_t state;
    const char *words;
} reasons[REASON_COUNT] = {
    [REASON_QUIET] = { GOVERNOR_FULL, "quiet mesh" },
    [REASON_UNGOVERNED] = { GOVERNOR_FULL, "no governor" },
    [REASON_LEARNING] = { GOVERNOR_SLOWED, "new here" },
    [REASON_CROWDED] = { GOVERNOR_SLOWED, "many nodes" },
    [REASON_BUSY] = { GOVERNOR_SLOWED, "busy channel" },
    [REASON_CONGESTED] = { GOVERNOR_OFF, "congested" },
    [REASON_DUTY_CYCLE] = { GOVERNOR_OFF, "duty cycle" },
    [REASON_DEFAULT_CHANNEL] = { GOVERNOR_OFF, "default channel" },
};

static NaraRadio read_radio(const Nara *nara)
{
    return nara->platform->radio(nara->platform->context);
}

static uint32_t threshold_permille(const Nara *nara, int setting)
{
    return nara->settings[setting] * 10;
}

/* Semtech's formula with Meshtastic's preamble of 16 symbols. */
static uint32_t airtime_ms(const Nara *nara, uint32_t frame_bytes)
{
    NaraRadio radio = read_radio(nara);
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

/* A database that began empty shows a fraction of the mesh at first, and of what a flood costs. */
static bool is_learning(const Nara *nara)
{
    return nara->governor.booted_cold && !nara->governor.has_listened;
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
    return count * (is_learning(nara) ? 2 : 1);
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
static void earn(Nara *nara)
{
    Governor *governor = &nara->governor;
    int32_t busy = (int32_t)threshold_permille(nara, SETTING_BUSY_PERCENT);
    int32_t silent = (int32_t)threshold_permille(nara, SETTING_SILENT_PERCENT);
    int32_t income_ms = budget_ms(nara, SAMPLE_EVERY_MS);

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
static void stagger(Nara *nara)
{
    uint32_t battle_ms = MIN(MESSAGES_PER_SIDE * cost_ms(nara, 0, USUAL_FRAME_BYTES),
                             (uint32_t)budget_ms(nara, SAVINGS_MS));

    nara->governor.credit_ms += (int32_t)(nara_random_below(nara, 2 * battle_ms) - battle_ms);
}

static bool is_loaded(const Nara *nara, int setting, bool was_loaded)
{
    uint32_t limit = threshold_permille(nara, setting);
    uint32_t margin = was_loaded ? MIN(HYSTERESIS_PERMILLE, limit / 2) : 0;

    return nara->governor.load_permille + margin > limit;
}

/* Each node waits for its own number of calm samples, so that a mesh does not resume as one. */
static bool is_congested(Nara *nara)
{
    Governor *governor = &nara->governor;

    if (is_loaded(nara, SETTING_SILENT_PERCENT, governor->reason == REASON_CONGESTED)) {
        governor->calm_samples_needed = 1 + nara_random_below(nara, CALM_SAMPLES_MAX);
    } else if (governor->calm_samples_needed > 0) {
        governor->calm_samples_needed--;
    }
    return governor->calm_samples_needed > 0;
}

static Reason judge(Nara *nara, const NaraRadio *radio)
{
    Reason before = nara->governor.reason;

    if (radio->is_default_channel && !nara->settings[SETTING_DEFAULT_CHANNEL]) {
        return REASON_DEFAULT_CHANNEL;
    }
    if (!nara_is_governed(nara)) {
        return REASON_UNGOVERNED;
    }
    if (is_congested(nara)) {
        return REASON_CONGESTED;
    }
    /* Like the firmware's own modules, leave half of the duty cycle to people. */
    uint32_t duty_permille = radio->duty_limit_percent * (before == REASON_DUTY_CYCLE ? 4 : 5);
    if (radio->transmit_permille >= duty_permille) {
        return REASON_DUTY_CYCLE;
    }
    if (is_loaded(nara, SETTING_BUSY_PERCENT, before == REASON_BUSY)) {
        return REASON_BUSY;
    }
    if (is_learning(nara)) {
        return REASON_LEARNING;
    }
    uint32_t crowd = nara->governor.census.within[HOPS_MAX];
    crowd += before == REASON_CROWDED ? crowd / 4 : 0;
    return crowd > QUIET_MESH_NODES ? REASON_CROWDED : REASON_QUIET;
}

static void update_census(Nara *nara)
{
    Governor *governor = &nara->governor;

    if (governor->reason == REASON_CONGESTED) {
        governor->samples_to_forget_crowd = CENSUS_WINDOW_S * SECOND_MS / SAMPLE_EVERY_MS;
    } else if (governor->samples_to_forget_crowd > 0) {
        governor->samples_to_forget_crowd--;
    }
    if (governor->samples_to_census-- == 0) {
        Counting counting = governor->samples_to_forget_crowd > 0 ? COUNT_STAYED : COUNT_HEARD;

        governor->has_listened |= nara->uptime_ms >= CENSUS_WINDOW_S * SECOND_MS;
        governor->census = nara_census_take(nara, governor->has_listened ? counting : COUNT_ALL);
        governor->samples_to_census = is_learning(nara) ? 0 : SAMPLES_PER_CENSUS - 1;
    }
}

void nara_governor_on_timer(Nara *nara)
{
    Governor *governor = &nara->governor;
    NaraRadio radio = read_radio(nara);

    governor->load_permille =
        (governor->load_permille * (SMOOTHING_SAMPLES - 1) + radio.utilization_permille) /
        SMOOTHING_SAMPLES;
    if (nara_is_governed(nara)) {
        update_census(nara);
    }
    Reason reason = judge(nara, &radio);
    if (reason != governor->reason) {
        if (governor->reason == REASON_CONGESTED) {
            stagger(nara);
        }
        governor->reason = reason;
        nara_emit(nara, &(NaraEvent){ .kind = EVENT_GOVERNOR,
                                      .values = { reasons[reason].state, reason },
                                      .text = reasons[reason].words });
    }
    earn(nara);
    nara_timer_start(nara, TIMER_GOVERNOR, nara_is_governed(nara) ? SAMPLE_EVERY_MS : HOUR_MS);
}

void nara_governor_boot(Nara *nara)
{
    nara->governor.booted_cold = nara_census_take(nara, COUNT_ALL).within[HOPS_MAX] == 0;
    nara->governor.reason = REASON_COUNT;
    nara->governor.load_permille = read_radio(nara).utilization_permille;
    nara_governor_on_timer(nara);
}

void nara_governor_settle(Nara *nara)
{
    Governor *governor = &nara->governor;

    governor->has_listened = true;
    governor->samples_to_census = 0;
    nara_governor_on_timer(nara);
    if (governor->reason == REASON_QUIET) {
        governor->credit_ms = budget_ms(nara, SAVINGS_MS) / 2;
        return;
    }
    governor->credit_ms = 0;
    stagger(nara);
}

GovernorState nara_governor_state(const Nara *nara)
{
    return reasons[nara->governor.reason].state;
}

const char *nara_governor_reason(const Nara *nara)
{
    return reasons[nara->governor.reason].words;
}

static bool has_room(const Nara *nara, uint32_t margin_permille)
{
    uint32_t limit = threshold_permille(nara, SETTING_SILENT_PERCENT);

    return nara_governor_state(nara) != GOVERNOR_OFF &&
           (!nara_is_governed(nara) ||
            read_radio(nara).utilization_permille + MIN(margin_permille, limit / 2) <= limit);
}

bool nara_governor_allows_sending(const Nara *nara)
{
    return has_room(nara, 0);
}

bool nara_governor_allows_starting(const Nara *nara)
{
    return has_room(nara, START_MARGIN_PERMILLE);
}

/* A node that reads a broadcast from a stranger floods a request for its NodeInfo. So a newcomer
 * waits until its own NodeInfo has gone round, unless it can tell that the mesh is small. */
bool nara_governor_allows_broadcast(const Nara *nara)
{
    uint32_t crowd = nara->governor.census.within[HOPS_MAX];
    bool is_small =
        crowd > 0 && crowd <= QUIET_MESH_NODES &&
        nara->governor.load_permille < threshold_permille(nara, SETTING_BUSY_PERCENT) / 4;

    return nara_governor_allows_starting(nara) &&
           (!nara_is_governed(nara) || !is_learning(nara) || is_small);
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

uint8_t nara_governor_hop_limit(const Nara *nara, uint8_t hops_away)
{
    uint8_t configured = MIN(read_radio(nara).hop_limit, HOPS_MAX);

    return nara_is_governed(nara) ? MIN(hops_away, configured) : configured;
}

uint8_t nara_governor_add_spare_hop(const Nara *nara, uint8_t hop_limit)
{
    uint8_t more = nara_governor_hop_limit(nara, hop_limit + 1);
    bool has_plenty = nara->governor.reason == REASON_QUIET &&
                      nara_governor_affords(nara, SPEND_TO_START, more, MESSAGES_PER_SIDE);

    return has_plenty ? more : hop_limit;
}

uint8_t nara_governor_battle_hop_limit(const Nara *nara, uint8_t hops_away, int8_t snr_db)
{
    uint8_t hop_limit = nara_governor_hop_limit(nara, hops_away);
    /* LoRa decodes down to -7.5 dB at spreading factor 7, and 2.5 dB lower at each next one. */
    int weak_db = 10 - 5 * read_radio(nara).spreading_factor / 2 + FADE_MARGIN_DB;

    return hops_away > 0 || snr_db < weak_db ? nara_governor_add_spare_hop(nara, hop_limit)
                                             : hop_limit;
}

uint32_t nara_governor_messages_per_day(const Nara *nara, uint8_t hop_limit)
{
    if (!nara_is_governed(nara)) {
        return UINT32_MAX;
    }
    return (uint32_t)budget_ms(nara, DAY_MS) / cost_ms(nara, hop_limit, USUAL_FRAME_BYTES);
}

uint8_t nara_governor_reach(const Nara *nara, uint32_t messages_per_day)
{
    uint8_t reach =
        nara_governor_hop_limit(nara, is_learning(nara) ? 0 : nara->governor.census.farthest_hops);

    while (reach > 0 && nara_governor_messages_per_day(nara, reach) < messages_per_day) {
        reach--;
    }
    return reach;
}

uint32_t nara_governor_spread_ms(const Nara *nara)
{
    if (!nara_is_governed(nara)) {
        return 0;
    }
    return listeners(nara) * airtime_ms(nara, BROADCAST_OVERHEAD_BYTES) /
           nara->settings[SETTING_BUDGET_PERMILLE] * 1000;
}
