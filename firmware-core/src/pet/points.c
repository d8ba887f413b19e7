#include "points.h"

#include "../base/clock.h"
#include "../base/events.h"
#include "../base/storage.h"
#include "growth.h"
#include "opponents.h"

void nara_report_points(Nara *nara)
{
    nara_emit_values(nara, EVENT_POINTS, 0, nara->saved.verified_points,
                     nara->saved.recovered_points);
}

void nara_points_boot(Nara *nara)
{
    nara_report_points(nara);
    nara_growth_update(nara);
}

static void add(Nara *nara, uint32_t points)
{
    nara->saved.verified_points += points;
    nara_report_points(nara);
    nara_growth_update(nara);
    nara_storage_save_soon(nara);
}

static void add_for_game(Nara *nara, uint32_t points)
{
    nara->saved.game_points += points;
    add(nara, points);
}

void nara_score_award(Nara *nara, uint32_t host, uint32_t round, Award mode, uint32_t points)
{
    nara_emit_four(nara, EVENT_AWARD, host, points, mode, round, 0);
    add_for_game(nara, points);
}

void nara_score_find(Nara *nara, uint32_t number)
{
    Opponent *opponent = nara_opponent_touch(nara, number);

    if (!opponent->is_found) {
        opponent->is_found = true;
        nara_emit_about(nara, EVENT_NODE_FOUND, number);
        add(nara, nara->settings[SETTING_POINTS_FIND]);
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
    add_for_game(nara, nara->settings[SETTING_POINTS_LOSS + outcome]);
}
