#include "round.h"

#include "../../messages/moves.h"
#include "keeper.h"
#include "miner.h"

uint32_t nara_round_left_s(const Nara *nara)
{
    return nara->round.closes_s - MIN(nara->round.closes_s, nara->saved.clock_s);
}

uint32_t nara_round_merit(Nara *nara, NaraEntry entry)
{
    const Round *round = &nara->round;

    if (round->is_race) {
        return nara_miner_verify(nara, round->id, entry.player, 0, entry.move)
                   ? nara_hash_merit(entry.move)
                   : 0;
    }
    return entry.move >> 2 * NARA_VELOCITY_BITS == round->puzzle_id ? nara_keeper_score(nara, entry)
                                                                    : 0;
}

void nara_round_weigh(Nara *nara, NaraEntry entry)
{
    uint32_t merit = entry.player ? nara_round_merit(nara, entry) : 0;

    if (merit > nara->round.best_merit) {
        nara->round.best = entry;
        nara->round.best_merit = merit;
    }
}

void nara_round_hear_entry(Nara *nara, const NaraPacket *packet, const nara_Play *play)
{
    NaraEntry entry = { packet->from, play->entries[0].move };

    if (play->id == nara->round.id && nara_round_left_s(nara) > 0) {
        nara_round_weigh(nara, entry);
    } else if (!nara_is_player(nara) && play->type == nara_Type_PUZZLE_ENTRY) {
        nara_keeper_score(nara, entry); /* For the Shrine. */
    }
}

bool nara_round_send(Nara *nara, RoundStep step, Spending spending)
{
    Round *round = &nara->round;
    NaraEntry entry = step == STEP_ENTRY ? (NaraEntry){ .move = round->own_move } : round->best;
    nara_Play play = {
        .type = (round->is_race ? nara_Type_RACE_CHALLENGE : nara_Type_PUZZLE_CHALLENGE) + step,
        .id = round->id,
        .entries_count = entry.player != 0 || step == STEP_ENTRY,
        .entries = { { entry.player, entry.move } },
    };

    if (step == STEP_CHALLENGE) {
        play.puzzle = round->puzzle_id;
        play.open_for_s = nara_round_left_s(nara);
    }
    bool is_sent = nara_broadcast(nara, round->hop_limit, &play, spending);
    round->has_sent |= is_sent;
    return is_sent;
}
