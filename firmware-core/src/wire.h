/* Messages to and from bytes. Everything that the game sends leaves through nara_send(). */
#ifndef NARA_WIRE_H
#define NARA_WIRE_H

#include "nara.pb.h"
#include "state.h"

/* The wire's types, and then the kinds that share a type with another. */
typedef enum {
    MESSAGE_HELLO = nara_Type_HELLO,
    MESSAGE_INVITE = nara_Type_GAME_INVITE,
    MESSAGE_ACCEPT = nara_Type_GAME_ACCEPT,
    MESSAGE_TURN = nara_Type_GAME_TURN,
    MESSAGE_REJECT = nara_Type_GAME_REJECT,
    MESSAGE_ABORT = nara_Type_GAME_ABORT,
    MESSAGE_HELLO_ANSWER,
    MESSAGE_COUNT,
} MessageKind;

extern const char *const nara_message_names[MESSAGE_COUNT];

/* False if the governor withheld the message or the firmware refused it. */
bool nara_send(Nara *nara, uint32_t to, uint8_t hop_limit, const nara_Message *message);
bool nara_decode(const NaraPacket *packet, nara_Message *message);

#endif
