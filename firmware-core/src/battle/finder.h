/* Chooses whom to invite and when, and keeps the ledger that stops a second invite in a day. */
#ifndef NARA_FINDER_H
#define NARA_FINDER_H

#include "../state.h"

/* Learns who plays, and fills the ledger as a past day would have. */
void nara_finder_settle(Nara *nara, NaraPlaysFunc *plays);

/* The greatest hop limit at which battles are worth their airtime. */
uint8_t nara_finder_reach(const Nara *nara);

#endif
