/* Messages to and from bytes. Everything that the game sends leaves through here. */
#ifndef NARA_WIRE_H
#define NARA_WIRE_H

#include "../../messages/play.h"
#include "../governor/governor.h"

#define FIRST_PLAY_TYPE nara_Type_PUZZLE_CHALLENGE

/* The wire's types, and then the kinds that share a type with another. */
typedef enum {
    MESSAGE_HELLO = nara_Type_HELLO,
    MESSAGE_INVITE = nara_Type_GAME_INVITE,
    MESSAGE_ACCEPT = nara_Type_GAME_ACCEPT,
    MESSAGE_TURN = nara_Type_GAME_TURN,
    MESSAGE_REJECT = nara_Type_GAME_REJECT,
    MESSAGE_ABORT = nara_Type_GAME_ABORT,
    MESSAGE_HELLO_ANSWER,
    MESSAGE_FIRST_PLAY, /* The types of a Play follow, in their order. */
    MESSAGE_COUNT = MESSAGE_FIRST_PLAY + _nara_Type_MAX - FIRST_PLAY_TYPE + 1,
} MessageKind;

#define KIND_OF_PLAY(type) (MESSAGE_FIRST_PLAY - FIRST_PLAY_TYPE + (type))

/* False if the governor withheld the message or the firmware refused it. */
bool nara_send(Nara *nara, uint32_t to, uint8_t hop_limit, const nara_Message *message);
bool nara_decode(const NaraPacket *packet, nara_Message *message);

/* A Play is always a broadcast, so that it needs no keys and others can hear it. */
bool nara_broadcast(Nara *nara, uint8_t hop_limit, const nara_Play *play, Spending spending);
/* To the central database. */
void nara_publish(Nara *nara, const nara_Play *play);

#endif
