/* Hands the messages and calls of the modes beyond battles to their parts. */
#ifndef NARA_MODES_H
#define NARA_MODES_H

#include "wire.h"

void nara_modes_boot(Nara *nara);
/* For a packet whose type is FIRST_PLAY_TYPE or above. */
void nara_modes_receive(Nara *nara, const NaraPacket *packet);
void nara_modes_receive_backhaul(Nara *nara, const uint8_t *bytes, size_t count);
void nara_modes_input(Nara *nara, const NaraInput *input);
/* One spell of the miner's. Returns whether it was the last. */
bool nara_modes_hash(Nara *nara);

#endif
