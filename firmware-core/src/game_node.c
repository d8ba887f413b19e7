/* A game node's round has three equal parts: from the challenge to a reminder that names the
 * leader, from there to the result, and a rest. */
#include "clock.h"
#include "events.h"
#include "governor.h"
#include "moves.h"
#include "numbers.h"
#include "round.h"

#define PARTS 3
#define RETRY_MS (2 * MINUTE_MS)

static uint32_t part_ms(const Nara *nara)
{
    return nara->settings[SETTING_CHALLENGE_EVERY] / PARTS;
}

static bool open_round(Nara *nara)
{
    Round *round = &nara->round;
    uint8_t hop_limit = nara_governor_reach(nara, DAY_MS / part_ms(nara));

    if (!nara_governor_affords(nara, SPEND_TO_START, hop_limit, 1)) {
        return false;
    }
    nara_manager_draw(&nara->manager);
    *round = (Round){
        .host = nara->platform->node_number,
        .id = nara_random_below(nara, UINT32_MAX) + 1,
        .closes_s = nara->saved.clock_s + 2 * part_ms(nara) / SECOND_MS,
        .hop_limit = hop_limit,
        .is_race = nara_random_below(nara, 100) < nara->settings[SETTING_RACE_PERCENT],
    };
    round->puzzle_id = round->is_race ? 0 : nara->manager.puzzle_id;
    if (!nara_round_send(nara, STEP_CHALLENGE, round->best)) {
        return false;
    }
    nara_emit_values(nara, EVENT_ROUND_OPENED, 0, round->id, round->is_race);
    return true;
}

/* The result is owed, so it goes on credit however large; the next challenge waits for the debt. */
static bool close_round(Nara *nara)
{
    Round *round = &nara->round;

    if (round->best.player && !nara_round_send(nara, STEP_RESULT, round->best)) {
        return false;
    }
    nara_emit(nara,
              &(NaraEvent){ .kind = EVENT_ROUND_CLOSED,
                            .peer = round->best.player,
                            .values = { round->id, round->is_race,
                                        round->is_race ? round->best.move >> COUNTER_BITS
                                                       : round->best_merit >> SCORE_SHIFT } });
    round->messages_sent = 0;
    return true;
}

void nara_game_node_on_timer(Nara *nara)
{
    Round *round = &nara->round;
    uint32_t wait_ms = part_ms(nara);
    bool is_done = true;

    if (round->messages_sent == 0) {
        is_done = open_round(nara);
    } else if (nara_round_left_s(nara) == 0) {
        is_done = close_round(nara);
    } else {
        wait_ms = nara_round_left_s(nara) * SECOND_MS;
        if (nara_governor_affords(nara, SPEND_TO_ANSWER, round->hop_limit, 1)) {
            nara_round_send(nara, STEP_CHALLENGE, round->best);
        }
    }
    if (is_done) {
        nara_timer_start(nara, TIMER_ROUND, wait_ms);
    } else {
        nara_timer_start_about(nara, TIMER_ROUND, RETRY_MS);
    }
}

void nara_game_node_boot(Nara *nara)
{
    nara_timer_start_about(nara, TIMER_ROUND, RETRY_MS);
}
