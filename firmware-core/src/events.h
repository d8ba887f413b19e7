/* What the game reports to NaraPlatform.event. events.c names each event and its values. */
#ifndef NARA_EVENTS_H
#define NARA_EVENTS_H

#include "state.h"

typedef enum {
    EVENT_INVITE_SENT,
    EVENT_INVITE_REFUSED,
    EVENT_INVITE_UNANSWERED,
    EVENT_INVITE_REJECTED,
    EVENT_INVITE_DECLINED,
    EVENT_INVITES_CROSSED,
    EVENT_BATTLE_STARTED,
    EVENT_BATTLE_ABANDONED,
    EVENT_NUMBERS_FAIR,
    EVENT_TURN_INVALID,
    EVENT_RESULT,
    EVENT_NODE_FOUND,
    EVENT_POINTS,
    EVENT_RECORD_RECOVERED,
    EVENT_OPPONENT_EVICTED,
    EVENT_GOVERNOR,
    EVENT_MESSAGE_MALFORMED,
    EVENT_STATE_LOADED,
    EVENT_SAVE_FAILED,
    EVENT_ROUND_OPENED,
    EVENT_ROUND_CLOSED,
    EVENT_SHOT_TAKEN,
    EVENT_SHOT_SCORED,
    EVENT_SHRINE_ENTRY,
    EVENT_SHRINE_KEPT,
    EVENT_COOP_FINISHED,
    EVENT_AWARD,
    EVENT_TOTAL_RECOVERED,
    EVENT_LEVEL,
    EVENT_OFFSPRING,
    EVENT_COUNT,
} EventKind;

extern const NaraEventInfo nara_events[EVENT_COUNT];

void nara_emit(const Nara *nara, const NaraEvent *event);
/* For an event with four values at most and no text. */
void nara_emit_four(const Nara *nara, EventKind kind, uint32_t peer, uint32_t first,
                    uint32_t second, uint32_t third, uint32_t fourth);
/* For an event with two values at most and no text. */
void nara_emit_values(const Nara *nara, EventKind kind, uint32_t peer, uint32_t first,
                      uint32_t second);
void nara_emit_about(const Nara *nara, EventKind kind, uint32_t peer);

#endif
