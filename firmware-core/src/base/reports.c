#include "reports.h"

#include <pb_encode.h>
#include <string.h>

#include "numbers.h"

_Static_assert(nara_Report_size <= NARA_PAYLOAD_MAX_BYTES, "a report must fit in a packet");
_Static_assert(nara_Play_size <= pb_membersize(nara_Report_backhaul_t, bytes), "so must a Play");
_Static_assert(pb_arraysize(nara_Event, values) == NARA_EVENT_VALUES &&
                   pb_membersize(nara_Event, text) > NARA_EVENT_TEXT_MAX_BYTES,
               "a client gets the whole event");

#define SETTING(index, text, ...)                                                                  \
    _Static_assert(sizeof(text) <= pb_membersize(nara_Setting, name), "too long: " text);
#include "settings.def"
#undef SETTING

static void send(Nara *nara, const nara_Report *report)
{
    uint8_t *bytes = nara->controls.report;
    pb_ostream_t stream = pb_ostream_from_buffer(bytes, sizeof nara->controls.report);

    if (nara->platform->report && pb_encode(&stream, nara_Report_fields, report)) {
        nara->platform->report(nara->platform->context, bytes, stream.bytes_written);
    }
}

void nara_report_state(Nara *nara, const nara_State *state)
{
    send(nara, &(nara_Report){ .which_body = nara_Report_state_tag, .body.state = *state });
}

void nara_report_settings(Nara *nara)
{
    nara_Report report = { .which_body = nara_Report_setting_tag };

    for (int index = 0; index < SETTING_COUNT; index++) {
        nara_write_text(report.body.setting.name, nara_settings[index].name);
        report.body.setting.value = nara->settings[index];
        send(nara, &report);
    }
}

void nara_report_picture(Nara *nara, bool wakes)
{
    nara_Report report = { .which_body = nara_Report_picture_tag, .body.picture.wakes = wakes };
    nara_Picture *piece = &report.body.picture;

    for (; piece->offset < NARA_SCREEN_BYTES; piece->offset += piece->pixels.size) {
        piece->pixels.size = MIN(sizeof piece->pixels.bytes, NARA_SCREEN_BYTES - piece->offset);
        memcpy(piece->pixels.bytes, nara->screen.frame + piece->offset, piece->pixels.size);
        send(nara, &report);
    }
}

void nara_report_event(Nara *nara, const char *name, const NaraEvent *event)
{
    nara_Report report = { .which_body = nara_Report_event_tag,
                           .body.event = { .sequence = nara->controls.events,
                                           .peer = event->peer,
                                           .values_count = NARA_EVENT_VALUES } };

    nara_write_text(report.body.event.name, name);
    memcpy(report.body.event.values, event->values, sizeof event->values);
    if (event->text) {
        nara_write_text(report.body.event.text, event->text);
    }
    send(nara, &report);
}

void nara_report_prompt(Nara *nara, uint8_t puzzle_id, uint32_t open_for_s)
{
    if (nara->platform->prompt) {
        nara->platform->prompt(nara->platform->context, puzzle_id, open_for_s);
    }
    if (nara->controls.sends_events) {
        send(nara, &(nara_Report){ .which_body = nara_Report_prompt_tag,
                                   .body.prompt = { puzzle_id, open_for_s } });
    }
}

void nara_report_backhaul(Nara *nara, const uint8_t *bytes, size_t count)
{
    if (nara->platform->backhaul_send) {
        nara->platform->backhaul_send(nara->platform->context, bytes, count);
        return;
    }
    nara_Report report = { .which_body = nara_Report_backhaul_tag,
                           .body.backhaul.size = (pb_size_t)count };

    memcpy(report.body.backhaul.bytes, bytes, count);
    send(nara, &report);
}
