#include "events.h"

const NaraEventInfo nara_events[EVENT_COUNT] = {
    [EVENT_INVITE_SENT] = { "invite_sent", { "hop_limit" } },
    [EVENT_INVITE_REFUSED] = { "invite_refused", { "has_key" } },
    [EVENT_INVITE_UNANSWERED] = { "invite_unanswered", { NULL } },
    [EVENT_INVITE_REJECTED] = { "invite_rejected", { NULL } },
    [EVENT_INVITE_DECLINED] = { "invite_declined", { "reason" } },
    [EVENT_INVITES_CROSSED] = { "invites_crossed", { NULL } },
    [EVENT_BATTLE_STARTED] = { "battle_started", { "battle", "is_inviter" } },
    [EVENT_BATTLE_ABANDONED] = { "battle_abandoned", { "battle" } },
    [EVENT_NUMBERS_FAIR] = { "numbers_fair", { "battle" } },
    [EVENT_TURN_INVALID] = { "turn_invalid", { "counter" } },
    [EVENT_RESULT] = { "result",
                       { "battle", "is_inviter", "own_counter", "peer_counter", "outcome" } },
    [EVENT_NODE_FOUND] = { "node_found", { NULL } },
    [EVENT_POINTS] = { "points", { "verified", "recovered" } },
    [EVENT_RECORD_RECOVERED] = { "record_recovered", { "games", "games_disbelieved" } },
    [EVENT_OPPONENT_EVICTED] = { "opponent_evicted", { "games" } },
    [EVENT_GOVERNOR] = { "governor", { "state", "reason" } },
    [EVENT_MESSAGE_MALFORMED] = { "message_malformed", { NULL } },
    [EVENT_STATE_LOADED] = { "state_loaded", { "sequence" } },
    [EVENT_SAVE_FAILED] = { "save_failed", { NULL } },
    [EVENT_ROUND_OPENED] = { "round_opened", { "round", "is_race" } },
    [EVENT_ROUND_CLOSED] = { "round_closed", { "round", "is_race", "score" } },
    [EVENT_SHOT_TAKEN] = { "shot_taken", { "puzzle", "score" } },
    [EVENT_SHOT_SCORED] = { "shot_scored", { "puzzle", "score", "vx", "vy" } },
    [EVENT_SHRINE_ENTRY] = { "shrine_entry", { "puzzle", "score", "vx", "vy" } },
    [EVENT_SHRINE_KEPT] = { "shrine_kept", { "puzzle", "score", "vx", "vy" } },
    [EVENT_COOP_FINISHED] = { "coop_finished", { "round", "shares", "score", "counter" } },
    [EVENT_AWARD] = { "award", { "points", "mode", "round" } },
    [EVENT_TOTAL_RECOVERED] = { "total_recovered", { "points" } },
    [EVENT_LEVEL] = { "level", { "level", "dna" } },
    [EVENT_OFFSPRING] = { "offspring", { "dna" } },
};

void nara_emit(const Nara *nara, const NaraEvent *event)
{
    if (nara->platform->event) {
        nara->platform->event(nara->platform->context, event);
    }
}

void nara_emit_four(const Nara *nara, EventKind kind, uint32_t peer, uint32_t first,
                    uint32_t second, uint32_t third, uint32_t fourth)
{
    nara_emit(nara, &(NaraEvent){ kind, peer, { first, second, third, fourth }, NULL });
}

void nara_emit_values(const Nara *nara, EventKind kind, uint32_t peer, uint32_t first,
                      uint32_t second)
{
    nara_emit_four(nara, kind, peer, first, second, 0, 0);
}

void nara_emit_about(const Nara *nara, EventKind kind, uint32_t peer)
{
    nara_emit_values(nara, kind, peer, 0, 0);
}
