#include "opponents.h"

#include "clock.h"
#include "events.h"
#include "growth.h"
#include "storage.h"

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
        games += opponent->verified[outcome] + opponent->recovered[outcome];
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

bool nara_battery_is_low(const Nara *nara)
{
    NaraBattery battery = nara->platform->battery(nara->platform->context);
    return !battery.has_usb_power && battery.percent <= nara->settings[SETTING_LOW_BATTERY_PERCENT];
}

bool nara_battery_forbids(const Nara *nara, const Opponent *opponent)
{
    return nara_opponent_games(opponent) > 0 && nara_battery_is_low(nara);
}

void nara_report_points(const Nara *nara)
{
    nara_emit_values(nara, EVENT_POINTS, 0, nara->saved.verified_points,
                     nara->saved.recovered_points);
}

static void award(Nara *nara, int setting)
{
    nara->saved.verified_points += nara->settings[setting];
    nara->saved.game_points += setting == SETTING_POINTS_FIND ? 0 : nara->settings[setting];
    nara_report_points(nara);
    nara_growth_update(nara);
    nara_storage_save_soon(nara);
}

void nara_score_award(Nara *nara, uint32_t host, Award mode, uint32_t round)
{
    int setting = mode == AWARD_COOP ? SETTING_POINTS_COOP : SETTING_POINTS_ROUND;

    nara_emit_four(nara, EVENT_AWARD, host, nara->settings[setting], mode, round, 0);
    award(nara, setting);
}

void nara_score_find(Nara *nara, uint32_t number)
{
    Opponent *opponent = nara_opponent_touch(nara, number);

    if (!opponent->is_found) {
        opponent->is_found = true;
        nara_emit_about(nara, EVENT_NODE_FOUND, number);
        award(nara, SETTING_POINTS_FIND);
    }
}

void nara_score_game(Nara *nara, uint32_t number, Outcome outcome)
{
    Opponent *opponent = nara_opponent_touch(nara, number);

    if (opponent->verified[outcome] < UINT16_MAX) {
        opponent->verified[outcome]++;
    }
    opponent->last_game_unix_s = nara_unix_time_s(nara);
    nara->saved.games[outcome]++;
    nara_growth_meet(nara, opponent);
    award(nara, SETTING_POINTS_LOSS + (int)outcome);
}
