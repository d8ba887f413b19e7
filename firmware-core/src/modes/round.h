/* A round of a puzzle or a hash race: the game node's side of it, and the player's. */
#ifndef NARA_ROUND_H
#define NARA_ROUND_H

#include "../wire/wire.h"

/* The types of a round follow its challenge's in this order. */
typedef enum { STEP_CHALLENGE, STEP_ENTRY, STEP_RESULT } RoundStep;

/* round.c */
uint32_t nara_round_left_s(const Nara *nara);
/* Recomputes the entry, and makes it the round's best if it is. */
void nara_round_weigh(Nara *nara, NaraEntry entry);
/* 0 unless it is a true entry for this round. */
uint32_t nara_round_merit(Nara *nara, NaraEntry entry);
/* An entry is our own move; the others name the best entry so far. */
bool nara_round_send(Nara *nara, RoundStep step, Spending spending);
void nara_round_hear_entry(Nara *nara, const NaraPacket *packet, const nara_Play *play);

/* game_node.c */
void nara_game_node_boot(Nara *nara);
void nara_game_node_on_timer(Nara *nara);

/* entrant.c */
void nara_entrant_on_timer(Nara *nara);
void nara_entrant_hear_challenge(Nara *nara, const NaraPacket *packet, const nara_Play *play);
void nara_entrant_hear_result(Nara *nara, const NaraPacket *packet, const nara_Play *play);
void nara_entrant_input(Nara *nara, const NaraInput *input);
/* The owner's shot, or the miner's hash. */
void nara_entrant_offer(Nara *nara, uint32_t move);

#endif
