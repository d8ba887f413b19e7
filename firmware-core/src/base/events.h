/* What the game reports to NaraPlatform.event, and to a client that asked. events.def names each
 * event and its values. */
#ifndef NARA_EVENTS_H
#define NARA_EVENTS_H

#include "state.h"

typedef enum {
#define EVENT(kind, ...) kind,
#include "events.def"
#undef EVENT
    EVENT_COUNT,
} EventKind;

extern const NaraEventInfo nara_events[EVENT_COUNT];

void nara_emit(Nara *nara, const NaraEvent *event);
/* For an event with four values at most and no text. */
void nara_emit_four(Nara *nara, EventKind kind, uint32_t peer, uint32_t first, uint32_t second,
                    uint32_t third, uint32_t fourth);
/* For an event with two values at most and no text. */
void nara_emit_values(Nara *nara, EventKind kind, uint32_t peer, uint32_t first, uint32_t second);
void nara_emit_about(Nara *nara, EventKind kind, uint32_t peer);

#endif
