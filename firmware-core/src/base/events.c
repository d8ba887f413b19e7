#include "events.h"

#include "reports.h"

#define EVENT(kind, text, ...)                                                                     \
    _Static_assert(sizeof(text) <= pb_membersize(nara_Event, name), "too long: " text);
#include "events.def"
#undef EVENT

const NaraEventInfo nara_events[EVENT_COUNT] = {
#define EVENT(kind, name, ...) { name, { __VA_ARGS__ } },
#include "events.def"
#undef EVENT
};

void nara_emit(Nara *nara, const NaraEvent *event)
{
    if (nara->platform->event) {
        nara->platform->event(nara->platform->context, event);
    }
    nara->controls.events++;
    if (nara->controls.sends_events) {
        nara_report_event(nara, nara_events[event->kind].name, event);
    }
}

void nara_emit_four(Nara *nara, EventKind kind, uint32_t peer, uint32_t first, uint32_t second,
                    uint32_t third, uint32_t fourth)
{
    nara_emit(nara, &(NaraEvent){ kind, peer, { first, second, third, fourth }, NULL });
}

void nara_emit_values(Nara *nara, EventKind kind, uint32_t peer, uint32_t first, uint32_t second)
{
    nara_emit_four(nara, kind, peer, first, second, 0, 0);
}

void nara_emit_about(Nara *nara, EventKind kind, uint32_t peer)
{
    nara_emit_values(nara, kind, peer, 0, 0);
}
