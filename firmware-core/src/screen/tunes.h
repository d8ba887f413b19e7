/* Short tunes for boards with a buzzer. */
#ifndef NARA_TUNES_H
#define NARA_TUNES_H

#include "../base/state.h"

void nara_tune_for_start(const Nara *nara);
void nara_tune_for_result(const Nara *nara, Outcome outcome);

#endif
