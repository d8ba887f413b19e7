/* Watches the channel, and decides whether the game may speak. */
#include "governor.h"

#include "../base/clock.h"
#include "../base/events.h"
#include "../base/numbers.h"
#include "budget.h"
#include "census.h"

#define SAMPLE_EVERY_MS (2 * MINUTE_MS)
#define SAMPLES_PER_CENSUS 8
#define SMOOTHING_SAMPLES 5
#define HYSTERESIS_PERMILLE 40
#define CALM_SAMPLES_MAX 10
#define START_MARGIN_PERMILLE 30
#define QUIET_MESH_NODES 16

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

static bool is_loaded(const Nara *nara, int setting, bool was_loaded)
{
    uint32_t limit = nara_threshold_permille(nara, setting);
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
    if (nara_is_learning(nara)) {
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
        governor->samples_to_census = nara_is_learning(nara) ? 0 : SAMPLES_PER_CENSUS - 1;
    }
}

void nara_governor_on_timer(Nara *nara)
{
    Governor *governor = &nara->governor;
    NaraRadio radio = nara_read_radio(nara);

    governor->load_permille =
        (governor->load_permille * (SMOOTHING_SAMPLES - 1) + radio.utilization_permille) /
        SMOOTHING_SAMPLES;
    if (nara_is_governed(nara)) {
        update_census(nara);
    }
    Reason reason = judge(nara, &radio);
    if (reason != governor->reason) {
        if (governor->reason == REASON_CONGESTED) {
            nara_budget_stagger(nara);
        }
        governor->reason = reason;
        nara_emit(nara, &(NaraEvent){ .kind = EVENT_GOVERNOR,
                                      .values = { reasons[reason].state, reason },
                                      .text = reasons[reason].words });
    }
    nara_budget_earn(nara, SAMPLE_EVERY_MS);
    nara_timer_start(nara, TIMER_GOVERNOR, nara_is_governed(nara) ? SAMPLE_EVERY_MS : HOUR_MS);
}

void nara_governor_boot(Nara *nara)
{
    nara->governor.booted_cold = nara_census_take(nara, COUNT_ALL).within[HOPS_MAX] == 0;
    nara->governor.reason = REASON_COUNT;
    nara->governor.load_permille = nara_read_radio(nara).utilization_permille;
    nara_governor_on_timer(nara);
}

void nara_governor_settle(Nara *nara)
{
    Governor *governor = &nara->governor;

    governor->has_listened = true;
    governor->samples_to_census = 0;
    nara_governor_on_timer(nara);
    nara_budget_settle(nara);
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
    uint32_t limit = nara_threshold_permille(nara, SETTING_SILENT_PERCENT);

    return nara_governor_state(nara) != GOVERNOR_OFF &&
           (!nara_is_governed(nara) ||
            nara_read_radio(nara).utilization_permille + MIN(margin_permille, limit / 2) <= limit);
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
        nara->governor.load_permille < nara_threshold_permille(nara, SETTING_BUSY_PERCENT) / 4;

    return nara_governor_allows_starting(nara) &&
           (!nara_is_governed(nara) || !nara_is_learning(nara) || is_small);
}
