#include "modes.h"

#include "coop.h"
#include "events.h"
#include "governor.h"
#include "keeper.h"
#include "miner.h"
#include "moves.h"
#include "opponents.h"
#include "records.h"
#include "recovery.h"
#include "round.h"
#include "sync.h"

/* So many unanswered invites keep the finder from a node for weeks. */
#define SILENCES_OF_A_KEEPER 8

void nara_modes_boot(Nara *nara)
{
    nara_keeper_boot(nara);
    if (nara_is_player(nara)) {
        nara_coop_boot(nara);
    } else if (nara->mode == NARA_MODE_GAME_NODE) {
        nara_game_node_boot(nara);
    } else {
        nara_sync_boot(nara);
    }
}

static bool is_sync(const nara_Play *play)
{
    return play->type == nara_Type_SYNC_SHRINE || play->type == nara_Type_SYNC_GATEWAY;
}

static void receive_as_player(Nara *nara, const NaraPacket *packet, const nara_Play *play)
{
    const Round *round = &nara->round;
    Entry entry = { play->entries[0].player, play->entries[0].move };

    switch (play->type) {
    case nara_Type_PUZZLE_CHALLENGE:
    case nara_Type_RACE_CHALLENGE:
        nara_opponent_touch(nara, packet->from)->silences = SILENCES_OF_A_KEEPER;
        nara_entrant_hear_challenge(nara, packet, play);
        break;
    case nara_Type_PUZZLE_RESULT:
    case nara_Type_RACE_RESULT:
        if (play->id == round->id && packet->from == round->host) {
            nara_entrant_hear_result(nara, entry);
        }
        break;
    case nara_Type_COOP_CALL:
    case nara_Type_COOP_SHARE:
        nara_coop_receive(nara, packet->from, play);
        break;
    case nara_Type_SYNC_GATEWAY:
        nara_opponent_touch(nara, packet->from)->silences = SILENCES_OF_A_KEEPER;
        nara_records_hear_gateway(nara, nara_governor_hop_limit(nara, packet->hops_used));
        break;
    case nara_Type_SYNC_ANSWER:
        if (entry.player == nara->platform->node_number && play->id == nara->saved.life) {
            nara_recovery_take_total(nara, packet->from, play->recovered);
        }
        break;
    default:
        break;
    }
}

static void receive_as_keeper(Nara *nara, const NaraPacket *packet, const nara_Play *play)
{
    uint8_t hop_limit = nara_governor_hop_limit(nara, packet->hops_used);

    if (play->type == nara_Type_PUZZLE_ENTRY) {
        nara_keeper_score(nara, (Entry){ packet->from, play->entries[0].move });
    } else if (is_sync(play)) {
        nara->sync.hop_limit = hop_limit;
        nara_sync_receive(nara, LINK_RADIO, play);
    } else if (play->type == nara_Type_SYNC_RECORD && nara->mode == NARA_MODE_GATEWAY) {
        nara_records_hold(nara, packet->from, hop_limit, play);
    }
}

void nara_modes_receive(Nara *nara, const NaraPacket *packet)
{
    nara_Play play;

    if (!nara_decode_play(packet->payload, packet->payload_bytes, &play)) {
        nara_emit_about(nara, EVENT_MESSAGE_MALFORMED, packet->from);
        return;
    }
    bool is_entry = play.type == nara_Type_PUZZLE_ENTRY || play.type == nara_Type_RACE_ENTRY;
    if (is_entry && play.id == nara->round.id && nara_round_left_s(nara) > 0) {
        nara_round_weigh(nara, (Entry){ packet->from, play.entries[0].move });
    } else if (nara_is_player(nara)) {
        receive_as_player(nara, packet, &play);
    } else {
        receive_as_keeper(nara, packet, &play);
    }
}

void nara_modes_receive_backhaul(Nara *nara, const uint8_t *bytes, size_t count)
{
    nara_Play play;

    if (nara->mode != NARA_MODE_GATEWAY || !nara_decode_play(bytes, count, &play)) {
        return;
    }
    if (is_sync(&play)) {
        nara_sync_receive(nara, LINK_BACKHAUL, &play);
    } else if (play.type == nara_Type_SYNC_ANSWER) {
        nara_records_confirm(nara, &play);
    }
}

static bool is_in_range(int16_t velocity)
{
    return velocity >= -NARA_VELOCITY_MAX && velocity <= NARA_VELOCITY_MAX;
}

void nara_modes_input(Nara *nara, const NaraInput *input)
{
    if (nara_is_player(nara) && !nara->round.is_race && nara_round_left_s(nara) > 0 &&
        input->puzzle_id == nara->round.puzzle_id && is_in_range(input->vx) &&
        is_in_range(input->vy)) {
        nara_entrant_offer(nara,
                           nara_pack_shot((NaraMove){ input->vx, input->vy, input->puzzle_id }));
        nara_emit_values(nara, EVENT_SHOT_TAKEN, nara->round.host, input->puzzle_id,
                         nara->manager.record.score);
    }
}

bool nara_modes_hash(Nara *nara)
{
    const Miner *miner = &nara->miner;

    if (!nara_miner_hash(nara)) {
        return false;
    }
    if (!miner->is_for_race) {
        nara_coop_take_own_share(nara, miner->best_move);
    } else if (miner->id == nara->round.id) {
        nara_entrant_offer(nara, miner->best_move);
    }
    return true;
}
