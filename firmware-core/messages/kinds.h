/* The kinds of message that the game sends, in the order of NaraCore.message_names. */
#ifndef NARA_MESSAGES_KINDS_H
#define NARA_MESSAGES_KINDS_H

#include "nara.pb.h"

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

static inline uint32_t nara_message_kind(nara_Type type, bool is_broadcast)
{
    if (type >= FIRST_PLAY_TYPE) {
        return KIND_OF_PLAY((uint32_t)type);
    }
    return type == nara_Type_HELLO && !is_broadcast ? MESSAGE_HELLO_ANSWER : (uint32_t)type;
}

#endif
