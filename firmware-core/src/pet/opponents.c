#include "opponents.h"

#include "../base/clock.h"
#include "../base/events.h"

/* So many unanswered invites keep the finder from a node for weeks. */
#define SILENCES_OF_A_KEEPER 8

Opponent *nara_opponent_find(Nara *nara, uint32_t number)
{
    for (uint32_t i = 0; i < nara->saved.opponent_count; i++) {
        if (nara->saved.opponents[i].number == number) {
            return &nara->saved.opponents[i];
        }
    }
    return NULL;
}

uint32_t nara_opponent_idle_h(const Nara *nara, const Opponent *opponent)
{
    return (uint16_t)(nara->saved.clock_s / HOUR_S - opponent->touched_h);
}

uint32_t nara_opponent_games(const Opponent *opponent)
{
    uint32_t games = 0;

    for (int outcome = 0; opponent && outcome < OUTCOME_COUNT; outcome++) {
        games += nara_opponent_outcomes(opponent, outcome);
    }
    return games;
}

/* A record of games outlasts a mere acquaintance, but not for ever. */
static uint32_t staleness(const Nara *nara, const Opponent *opponent)
{
    uint32_t weight = nara_opponent_games(opponent) ? 1 : opponent->plays ? 128 : 512;

    return (nara_opponent_idle_h(nara, opponent) + 1) * weight;
}

static Opponent *evict(Nara *nara)
{
    Opponent *stalest = NULL;
    uint32_t worst = 0;

    for (int i = 0; i < OPPONENTS_MAX; i++) {
        uint32_t value = staleness(nara, &nara->saved.opponents[i]);
        if (!stalest || value > worst) {
            stalest = &nara->saved.opponents[i];
            worst = value;
        }
    }
    uint32_t games = nara_opponent_games(stalest);
    if (games > 0) {
        /* Its answer to a hello would bring back games that the totals already hold. */
        nara->saved.recovery_ends_s = 0;
    }
    nara_emit_values(nara, EVENT_OPPONENT_EVICTED, stalest->number, games, 0);
    return stalest;
}

Opponent *nara_opponent_touch(Nara *nara, uint32_t number)
{
    Saved *saved = &nara->saved;
    Opponent *opponent = nara_opponent_find(nara, number);

    if (!opponent) {
        opponent = saved->opponent_count < OPPONENTS_MAX
                       ? &saved->opponents[saved->opponent_count++]
                       : evict(nara);
        *opponent = (Opponent){ .number = number, .first_seen_unix_s = nara_unix_time_s(nara) };
    }
    opponent->touched_h = (uint16_t)(saved->clock_s / HOUR_S);
    return opponent;
}

void nara_opponent_note_keeper(Nara *nara, uint32_t number)
{
    nara_opponent_touch(nara, number)->silences = SILENCES_OF_A_KEEPER;
}

bool nara_battery_is_low(const Nara *nara)
{
    NaraBattery battery = nara->platform->battery(nara->platform->context);
    return !battery.has_usb_power && battery.percent <= nara->settings[SETTING_LOW_BATTERY_PERCENT];
}

bool nara_battery_forbids(const Nara *nara, const Opponent *opponent)
{
    return nara_opponent_games(opponent) > 0 && nara_battery_is_low(nara);
}
