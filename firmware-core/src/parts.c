/* Switches and not tables, so that the stack's budget sees these calls. */
#include "parts.h"

#include "events.h"

void nara_parts_boot(Nara *nara)
{
#define BOOT(who, function)                                                                        \
    if (nara->mode == NARA_MODE_##who) {                                                           \
        function(nara);                                                                            \
    }
#include "parts.def"
}

void nara_parts_on_timer(Nara *nara, Timer timer)
{
    switch (timer) {
#define TIMER(name, function)                                                                      \
    case name:                                                                                     \
        function(nara);                                                                            \
        break;
#include "parts.def"
    case TIMER_COUNT:
        break;
    }
}

void nara_parts_receive_play(Nara *nara, const NaraPacket *packet)
{
    nara_Play play;

    if (!nara_decode_play(packet->payload, packet->payload_bytes, &play)) {
        nara_emit_about(nara, EVENT_MESSAGE_MALFORMED, packet->from);
        return;
    }
    /* NOLINTBEGIN(bugprone-branch-clone): types may share their functions. */
    switch (play.type) {
#define PLAY(type, name, player, keeper)                                                           \
    case nara_Type_##type:                                                                         \
        if (nara_is_player(nara)) {                                                                \
            player(nara, packet, &play);                                                           \
        } else {                                                                                   \
            keeper(nara, packet, &play);                                                           \
        }                                                                                          \
        break;
#include "parts.def"
    default:
        break;
    }
    /* NOLINTEND(bugprone-branch-clone) */
}
