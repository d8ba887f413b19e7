/* The rules of a battle that involve no messages: its numbers, its texts and who wins. */
#ifndef NARA_RULES_H
#define NARA_RULES_H

#include "../base/state.h"

uint32_t nara_rules_draw_number(const Nara *nara);
/* The allowed number that a random word stands for. */
uint32_t nara_rules_number_from(const Nara *nara, uint32_t word);
/* The number in an invite or accept; 0 unless the text is exactly one that the rules allow. */
uint32_t nara_rules_read_number(const Nara *nara, const char *text);
/* The peer's number as its turn's text gives it; 0 if the rules do not allow it. */
uint32_t nara_rules_number_in_turn(const Nara *nara, const Battle *battle, const char *text);

/* Sets what we hash before the counter. */
void nara_rules_set_text(const Nara *nara, Battle *battle, uint32_t own_number,
                         uint32_t peer_number);
/* Writes the peer's, in NARA_EVENT_TEXT_MAX_BYTES with its NUL, once ours is set. Returns the
 * length. */
size_t nara_rules_write_peer_text(const Nara *nara, const Battle *battle, char *text);
/* Whether this is the text that the peer must hash in this battle. */
bool nara_rules_is_peer_text(const Nara *nara, const Battle *battle, const char *text);
/* The lowest matching counter in the range, or 0. */
uint32_t nara_rules_search(const Nara *nara, const char *text, size_t text_bytes,
                           uint32_t first_counter, uint32_t last_counter);
/* Returns how many tries fit in a spell of hashing, and sets when the next may begin. */
uint32_t nara_rules_begin_spell(Nara *nara);
bool nara_rules_verify(const Nara *nara, const char *text, uint32_t counter);

Outcome nara_rules_outcome(const Battle *battle);
/* The same on both sides. */
uint32_t nara_rules_battle_id(const Nara *nara, const Battle *battle);

#endif
