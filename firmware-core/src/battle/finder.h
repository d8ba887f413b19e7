/* Chooses whom to invite and when, and keeps the ledger that stops a second invite in a day. */
#ifndef NARA_FINDER_H
#define NARA_FINDER_H

#include "../base/state.h"

void nara_finder_boot(Nara *nara);
void nara_finder_on_timer(Nara *nara);
/* Learns who plays, and fills the ledger as a past day would have. */
void nara_finder_settle(Nara *nara, NaraPlaysFunc *plays);

#endif
