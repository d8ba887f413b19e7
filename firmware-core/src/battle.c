#include "battle.h"

#include <string.h>

#include "clock.h"
#include "events.h"
#include "exchange.h"
#include "governor.h"
#include "numbers.h"
#include "opponents.h"
#include "recovery.h"
#include "rules.h"
#include "screen.h"
#include "tunes.h"

/* A turn that cannot be sent is tried again this often in each silence timeout. */
#define TRIES_PER_TIMEOUT 6
#define REMEMBERED_TIMEOUTS 30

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

static bool send_turn(Nara *nara, const Battle *battle)
{
    nara_Message message = { .type = nara_Type_GAME_TURN,
                             .has_move = true,
                             .move.counter = battle->own_counter };

    nara_write_text(message.move.text, battle->text);
    /* A peer that has played has the nonce already. */
    if (battle->is_fair && !battle->has_peer_counter) {
        nara_exchange_write_nonce(nara, &message);
    }
    return nara_send(nara, battle->peer, battle->hop_limit, &message);
}

static bool resend(Nara *nara, Battle *battle)
{
    battle->hop_limit = nara_governor_add_spare_hop(nara, battle->hop_limit);
    return battle->phase == PHASE_ACCEPTED ? send_opening(nara) : send_turn(nara, battle);
}

static void wait_for_peer(Nara *nara, Phase phase)
{
    nara->battle.phase = phase;
    nara_timer_start(nara, TIMER_BATTLE, nara->settings[SETTING_SILENCE_TIMEOUT]);
}

/* Remembers the battle, to know its late and repeated messages. */
static void close_battle(Nara *nara)
{
    if (nara->battle.phase != PHASE_INVITED) {
        memmove(nara->past_battles + 1, nara->past_battles, (PAST_BATTLES - 1) * sizeof(Battle));
        nara->past_battles[0] = nara->battle;
        nara->past_battles[0].resends = 0;
        nara->past_battles[0].closed_s = nara->saved.clock_s;
    }
    nara->battle = (Battle){ .phase = PHASE_IDLE };
    nara_timer_stop(nara, TIMER_BATTLE);
}

/* Not for ever, or tomorrow's invite would be taken for a repeat if it drew the same number. */
static bool is_recent_with(const Nara *nara, const Battle *past, uint32_t peer)
{
    uint32_t remembered_s =
        REMEMBERED_TIMEOUTS * nara->settings[SETTING_SILENCE_TIMEOUT] / SECOND_MS;

    return past->peer == peer && nara->saved.clock_s - past->closed_s < remembered_s;
}

static Battle *find_past_battle(Nara *nara, uint32_t peer, uint32_t peer_number)
{
    for (Battle *past = nara->past_battles; past < nara->past_battles + PAST_BATTLES; past++) {
        if (is_recent_with(nara, past, peer) && past->peer_number == peer_number) {
            return past;
        }
    }
    return NULL;
}

static void report(const Nara *nara, EventKind kind)
{
    const Battle *battle = &nara->battle;

    nara_emit_values(nara, kind, battle->peer, nara_rules_battle_id(nara, battle),
                     battle->is_inviter);
}

static void abandon(Nara *nara)
{
    if (nara->battle.is_fair && !nara->battle.is_inviter) {
        nara_exchange_note_leaver(nara, nara->battle.peer);
    }
    report(nara, EVENT_BATTLE_ABANDONED);
    close_battle(nara);
}

static void finish(Nara *nara)
{
    const Battle *battle = &nara->battle;
    Outcome outcome = nara_rules_outcome(battle);

    nara_emit(nara,
              &(NaraEvent){ .kind = EVENT_RESULT,
                            .peer = battle->peer,
                            .values = { nara_rules_battle_id(nara, battle), battle->is_inviter,
                                        battle->own_counter, battle->peer_counter, outcome },
                            .text = battle->text });
    nara_score_game(nara, battle->peer, outcome);
    nara_screen_hold_result(nara);
    nara_tune_for_result(nara, outcome);
    close_battle(nara);
}

static void announce_start(Nara *nara)
{
    nara_tune_for_start(nara);
    report(nara, EVENT_BATTLE_STARTED);
}

static void start_search(Nara *nara)
{
    nara->battle.phase = PHASE_SEARCHING;
    nara->battle.tries = 0;
    nara->battle.resends = 0;
    nara->hash_at_ms = nara->uptime_ms;
    nara_timer_stop(nara, TIMER_BATTLE);
}

static void start_own_search(Nara *nara)
{
    if (nara->battle.is_fair) {
        report(nara, EVENT_NUMBERS_FAIR);
    }
    start_search(nara);
}

/* Both turns are known. A draw pays more than a win, so a give-up that draws is not trusted. */
static void settle_turns(Nara *nara)
{
    Battle *battle = &nara->battle;

    if (battle->own_counter == 0 && battle->peer_counter == 0 &&
        nara->settings[SETTING_CHECK_GIVE_UPS]) {
        battle->is_checking_give_up = true;
        start_search(nara);
    } else {
        finish(nara);
    }
}

/* Without the fair exchange, the numbers that were sent are those that are hashed. */
static void make_plain(const Nara *nara, Battle *battle)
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
        make_plain(nara, battle);
        start_search(nara);
    }
    announce_start(nara);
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
    wait_for_peer(nara, PHASE_INVITED);
    if (!send_opening(nara)) {
        close_battle(nara);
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

static void receive_invite(Nara *nara, const NaraPacket *packet, const nara_Message *invite,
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

static void receive_accept(Nara *nara, const NaraPacket *packet, const nara_Message *accept,
                           uint32_t number)
{
    Battle *battle = &nara->battle;

    if (battle->peer != packet->from) {
        send_refusal(nara, nara_Type_GAME_ABORT, packet, number);
    } else if (battle->phase == PHASE_INVITED) {
        battle->peer_number = number;
        announce_start(nara);
        if (!battle->is_fair || !nara_exchange_take_nonce(nara, battle, accept)) {
            make_plain(nara, battle);
        }
        start_own_search(nara);
    }
}

/* The peer repeats its turn when it lacks ours. */
static bool answer_past_turn(Nara *nara, uint32_t peer, const char *text)
{
    for (Battle *past = nara->past_battles; past < nara->past_battles + PAST_BATTLES; past++) {
        if (is_recent_with(nara, past, peer) && nara_rules_is_peer_text(nara, past, text)) {
            if (past->phase == PHASE_WAITING && past->has_peer_counter &&
                past->resends < nara->settings[SETTING_TURN_RESENDS]) {
                past->resends += resend(nara, past);
            }
            return true;
        }
    }
    return false;
}

static void receive_turn(Nara *nara, uint32_t peer, const nara_Message *turn)
{
    const nara_Move *move = &turn->move;
    Battle *battle = &nara->battle;
    Battle claimed = *battle;

    if (answer_past_turn(nara, peer, move->text) || battle->peer != peer ||
        battle->has_peer_counter) {
        return;
    }
    if (battle->phase == PHASE_INVITED) { /* A plain accept was lost. */
        claimed.peer_number = nara_rules_number_in_turn(nara, battle, move->text);
        make_plain(nara, &claimed);
    } else if (battle->phase == PHASE_ACCEPTED) {
        nara_exchange_take_nonce(nara, &claimed, turn); /* Without it, no text is the peer's. */
    }
    if (!nara_rules_is_peer_text(nara, &claimed, move->text) ||
        !nara_rules_verify(nara, move->text, move->counter)) {
        nara_emit_values(nara, EVENT_TURN_INVALID, peer, move->counter, 0);
        return;
    }
    *battle = claimed;
    battle->peer_counter = move->counter;
    battle->has_peer_counter = true;
    if (battle->phase == PHASE_INVITED) {
        announce_start(nara);
    }
    if (battle->phase < PHASE_SEARCHING) {
        start_own_search(nara);
    } else if (battle->phase == PHASE_WAITING) {
        settle_turns(nara);
    }
}

/* A reject or an abort names our number, so that an old one cannot end a new battle. */
static void receive_refusal(Nara *nara, uint32_t peer, uint32_t number)
{
    if (nara->battle.peer != peer || nara->battle.own_number != number) {
        return;
    }
    if (nara->battle.phase == PHASE_INVITED) {
        nara_emit_about(nara, EVENT_INVITE_REJECTED, peer);
        close_battle(nara);
    } else if (!nara->battle.has_peer_counter) {
        abandon(nara);
    }
}

void nara_battle_receive(Nara *nara, const NaraPacket *packet, const nara_Message *message)
{
    uint32_t number = nara_rules_read_number(nara, message->move.text);

    if (message->type == nara_Type_GAME_TURN) {
        receive_turn(nara, packet->from, message);
    } else if (number == 0) {
        nara_emit_about(nara, EVENT_MESSAGE_MALFORMED, packet->from);
    } else if (message->type >= nara_Type_GAME_REJECT) {
        receive_refusal(nara, packet->from, number);
    } else if (find_past_battle(nara, packet->from, number)) {
        return;
    } else if (message->type == nara_Type_GAME_INVITE) {
        receive_invite(nara, packet, message, number);
    } else {
        receive_accept(nara, packet, message, number);
    }
}

static void check_give_up(Nara *nara, uint32_t last)
{
    Battle *battle = &nara->battle;
    char text[NARA_EVENT_TEXT_MAX_BYTES];
    size_t text_bytes = nara_rules_write_peer_text(nara, battle, text);

    if (nara_rules_search(nara, text, text_bytes, battle->tries + 1, last) != 0) {
        nara_emit_values(nara, EVENT_TURN_INVALID, battle->peer, 0, 0);
        abandon(nara);
    } else if (last < nara->settings[SETTING_MAX_TRIES]) {
        battle->tries = last;
    } else {
        battle->phase = PHASE_WAITING;
        finish(nara);
    }
}

void nara_battle_hash(Nara *nara)
{
    Battle *battle = &nara->battle;
    uint32_t spell_tries = nara_rules_begin_spell(nara);
    /* The peer's own counter is still worth a try: it would draw. */
    uint32_t limit =
        battle->peer_counter ? battle->peer_counter : nara->settings[SETTING_MAX_TRIES];

    if (battle->tries < limit) {
        uint32_t last = MIN(battle->tries + spell_tries, limit);
        if (battle->is_checking_give_up) {
            check_give_up(nara, last);
            return;
        }
        battle->own_counter =
            nara_rules_search(nara, battle->text, battle->text_bytes, battle->tries + 1, last);
        battle->tries = last;
    }
    if (battle->own_counter != 0 || battle->tries >= limit) {
        battle->phase = PHASE_SENDING;
        nara_timer_start(nara, TIMER_BATTLE, 0);
    }
}

/* A result counts only once our turn is out, since the peer can have none before that. */
static void send_first_turn(Nara *nara)
{
    Battle *battle = &nara->battle;

    if (send_turn(nara, battle)) {
        wait_for_peer(nara, PHASE_WAITING);
        if (battle->has_peer_counter) {
            settle_turns(nara);
        }
    } else if (battle->postponements++ < 2 * TRIES_PER_TIMEOUT) {
        nara_timer_start(nara, TIMER_BATTLE,
                         nara->settings[SETTING_SILENCE_TIMEOUT] / TRIES_PER_TIMEOUT);
    } else {
        abandon(nara);
    }
}

static void give_up_invite(Nara *nara)
{
    Opponent *opponent = nara_opponent_touch(nara, nara->battle.peer);

    opponent->silences += opponent->silences < UINT8_MAX;
    nara_emit_about(nara, EVENT_INVITE_UNANSWERED, nara->battle.peer);
    close_battle(nara);
}

/* The inviter's nonce comes with its turn, so the wait covers its search and its resends. */
static void miss_reveal(Nara *nara)
{
    Battle *battle = &nara->battle;
    uint32_t resends = nara->settings[SETTING_TURN_RESENDS];

    if (battle->resends++ > 0) {
        abandon(nara);
        return;
    }
    if (resends > 0) {
        resend(nara, battle);
    }
    nara_timer_start(nara, TIMER_BATTLE, (1 + resends) * nara->settings[SETTING_SILENCE_TIMEOUT]);
}

void nara_battle_on_timer(Nara *nara)
{
    Battle *battle = &nara->battle;

    if (battle->phase == PHASE_INVITED) {
        give_up_invite(nara);
    } else if (battle->phase == PHASE_ACCEPTED) {
        miss_reveal(nara);
    } else if (battle->phase == PHASE_SENDING) {
        send_first_turn(nara);
    } else if (battle->resends < nara->settings[SETTING_TURN_RESENDS]) {
        battle->resends++;
        resend(nara, battle);
        wait_for_peer(nara, PHASE_WAITING);
    } else {
        abandon(nara);
    }
}
