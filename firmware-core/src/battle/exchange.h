/* The fair exchange: neither side can choose a battle's numbers. The invite commits to the
 * inviter's nonce, the accept carries the accepter's, and the inviter's turn reveals the first. */
#ifndef NARA_EXCHANGE_H
#define NARA_EXCHANGE_H

#include "../wire/wire.h"

/* Draws our nonce for a new battle, if the setting allows. False if it does not. */
bool nara_exchange_begin(Nara *nara);
void nara_exchange_write_commitment(const Nara *nara, nara_Message *invite);
void nara_exchange_write_nonce(const Nara *nara, nara_Message *message);

/* Keeps the invite's commitment. False if it has none. */
bool nara_exchange_take_commitment(Nara *nara, const nara_Message *invite);
/* Sets the battle's text from both nonces. False, with nothing changed, if the message has no
 * nonce, or the inviter's is not the one that it committed to. */
bool nara_exchange_take_nonce(const Nara *nara, Battle *battle, const nara_Message *message);

/* An inviter sees the outcome first. If it leaves, it must not get a second draw that day. */
void nara_exchange_note_leaver(Nara *nara, uint32_t peer);
bool nara_exchange_has_left(const Nara *nara, uint32_t peer);

#endif
