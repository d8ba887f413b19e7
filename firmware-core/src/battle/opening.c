/* From the invite until the search begins. */
#include "../base/clock.h"
#include "../base/events.h"
#include "../base/numbers.h"
#include "../governor/governor.h"
#include "../pet/opponents.h"
#include "../pet/recovery.h"
#include "../rules/rules.h"
#include "battle.h"
#include "exchange.h"
#include "stages.h"

typedef enum {
    DECLINE_NOT,
    DECLINE_BUSY,
    DECLINE_BATTERY,
    DECLINE_GOVERNOR,
    DECLINE_UNSENT,
    DECLINE_LEAVER,
} Decline;

static void write_number(nara_Message *message, nara_Type type, uint32_t number)
{
    *message = (nara_Message){ .type = type, .has_move = true };
    nara_write_number(message->move.text, number, 10);
}

/* The invite, or the accept. */
static bool send_opening(Nara *nara)
{
    const Battle *battle = &nara->battle;
    nara_Message message;

    write_number(&message, battle->is_inviter ? nara_Type_GAME_INVITE : nara_Type_GAME_ACCEPT,
                 battle->own_number);
    message.wants_record = nara_recovery_wants_record(nara, battle->peer);
    if (battle->is_fair && battle->is_inviter) {
        nara_exchange_write_commitment(nara, &message);
    } else if (battle->is_fair) {
        nara_exchange_write_nonce(nara, &message);
    }
    return nara_send(nara, battle->peer, battle->hop_limit, &message);
}

/* A courtesy that saves the peer a wait, so it is not worth a loan. */
static void send_refusal(Nara *nara, nara_Type type, const NaraPacket *packet, uint32_t number)
{
    uint8_t hop_limit = nara_governor_hop_limit(nara, packet->hops_used);

    if (nara_governor_affords(nara, SPEND_TO_START, hop_limit, 1)) {
        nara_Message message;
        write_number(&message, type, number);
        nara_send(nara, packet->from, hop_limit, &message);
    }
}

/* Without the fair exchange, the numbers that were sent are those that are hashed. */
void nara_opening_make_plain(const Nara *nara, Battle *battle)
{
    battle->is_fair = false;
    if (battle->peer_number != 0) {
        nara_rules_set_text(nara, battle, battle->own_number, battle->peer_number);
    }
}

/* A lost accept must be repeated while the inviter still waits for it. */
static void start_as_accepter(Nara *nara, uint32_t peer_number)
{
    Battle *battle = &nara->battle;

    battle->peer_number = peer_number;
    if (battle->is_fair) {
        battle->phase = PHASE_ACCEPTED;
        nara_timer_start(nara, TIMER_BATTLE, nara->settings[SETTING_SILENCE_TIMEOUT] / 2);
    } else {
        nara_opening_make_plain(nara, battle);
        nara_turns_begin(nara);
    }
    nara_battle_announce(nara);
}

/* As the accepter of `invite`, or without one as the inviter. False if nothing could be sent. */
static bool open_battle(Nara *nara, uint32_t peer, uint8_t hop_limit, const nara_Message *invite)
{
    Battle *battle = &nara->battle;

    battle->peer = peer;
    battle->hop_limit = hop_limit;
    battle->is_inviter = !invite;
    battle->own_number = nara_rules_draw_number(nara);
    battle->is_fair =
        (!invite || nara_exchange_take_commitment(nara, invite)) && nara_exchange_begin(nara);
    nara_battle_wait(nara, PHASE_INVITED);
    if (!send_opening(nara)) {
        nara_battle_close(nara);
        return false;
    }
    return true;
}

bool nara_battle_invite(Nara *nara, uint32_t peer, uint8_t hop_limit)
{
    return open_battle(nara, peer, hop_limit, NULL);
}

static Decline reason_to_decline(Nara *nara, uint32_t peer, uint8_t hop_limit)
{
    if (nara->battle.phase != PHASE_IDLE) {
        return DECLINE_BUSY;
    }
    if (nara_exchange_has_left(nara, peer)) {
        return DECLINE_LEAVER;
    }
    if (nara_battery_forbids(nara, nara_opponent_find(nara, peer))) {
        return DECLINE_BATTERY;
    }
    bool is_allowed = nara_governor_allows_sending(nara) &&
                      nara_governor_affords(nara, SPEND_TO_ANSWER, hop_limit, MESSAGES_PER_SIDE);
    return is_allowed ? DECLINE_NOT : DECLINE_GOVERNOR;
}

/* The lower node number stays the inviter. The other accepts with the number that it already
 * sent, so its own invite, however late, is known as part of this battle. */
static void receive_crossed_invite(Nara *nara, const nara_Message *invite, uint32_t number)
{
    Battle *battle = &nara->battle;

    if (battle->peer < nara->platform->node_number) {
        nara_emit_about(nara, EVENT_INVITES_CROSSED, battle->peer);
        battle->is_inviter = false;
        battle->is_fair = battle->is_fair && nara_exchange_take_commitment(nara, invite);
        send_opening(nara);
        start_as_accepter(nara, number);
    }
}

void nara_opening_receive_invite(Nara *nara, const NaraPacket *packet, const nara_Message *invite,
                                 uint32_t number)
{
    uint32_t peer = packet->from;
    uint8_t hop_limit = nara_governor_battle_hop_limit(nara, packet->hops_used, packet->snr_db);

    if (nara->battle.peer == peer) {
        if (nara->battle.phase == PHASE_INVITED) {
            receive_crossed_invite(nara, invite, number);
        }
        return;
    }
    Decline decline = reason_to_decline(nara, peer, hop_limit);
    if (decline != DECLINE_NOT) {
        nara_emit_values(nara, EVENT_INVITE_DECLINED, peer, decline, 0);
        send_refusal(nara, nara_Type_GAME_REJECT, packet, number);
    } else if (open_battle(nara, peer, hop_limit, invite)) {
        start_as_accepter(nara, number);
    } else {
        nara_emit_values(nara, EVENT_INVITE_DECLINED, peer, DECLINE_UNSENT, 0);
    }
}

void nara_opening_receive_accept(Nara *nara, const NaraPacket *packet, const nara_Message *accept,
                                 uint32_t number)
{
    Battle *battle = &nara->battle;

    if (battle->peer != packet->from) {
        send_refusal(nara, nara_Type_GAME_ABORT, packet, number);
    } else if (battle->phase == PHASE_INVITED) {
        battle->peer_number = number;
        nara_battle_announce(nara);
        if (!battle->is_fair || !nara_exchange_take_nonce(nara, battle, accept)) {
            nara_opening_make_plain(nara, battle);
        }
        nara_turns_begin(nara);
    }
}

/* A reject or an abort names our number, so that an old one cannot end a new battle. */
void nara_opening_receive_refusal(Nara *nara, uint32_t peer, uint32_t number)
{
    if (nara->battle.peer != peer || nara->battle.own_number != number) {
        return;
    }
    if (nara->battle.phase == PHASE_INVITED) {
        nara_emit_about(nara, EVENT_INVITE_REJECTED, peer);
        nara_battle_close(nara);
    } else if (!nara->battle.has_peer_counter) {
        nara_battle_abandon(nara);
    }
}

void nara_opening_give_up(Nara *nara)
{
    Opponent *opponent = nara_opponent_touch(nara, nara->battle.peer);

    opponent->silences += opponent->silences < UINT8_MAX;
    nara_emit_about(nara, EVENT_INVITE_UNANSWERED, nara->battle.peer);
    nara_battle_close(nara);
}

/* The inviter's nonce comes with its turn, so the wait covers its search and its resends. */
void nara_opening_miss_reveal(Nara *nara)
{
    Battle *battle = &nara->battle;
    uint32_t resends = nara->settings[SETTING_TURN_RESENDS];

    if (battle->resends++ > 0) {
        nara_battle_abandon(nara);
        return;
    }
    if (resends > 0) {
        battle->hop_limit = nara_governor_add_spare_hop(nara, battle->hop_limit);
        send_opening(nara);
    }
    nara_timer_start(nara, TIMER_BATTLE, (1 + resends) * nara->settings[SETTING_SILENCE_TIMEOUT]);
}
