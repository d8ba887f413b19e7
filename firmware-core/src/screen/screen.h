/* What the display shows. The picture is a function of a small View, and is drawn only when that
 * changes. */
#ifndef NARA_SCREEN_H
#define NARA_SCREEN_H

#include "../base/state.h"

void nara_screen_update(Nara *nara);
void nara_screen_clear(Nara *nara);
/* Shows the result of Nara.battle until TIMER_SCREEN or the next battle. */
void nara_screen_hold_result(Nara *nara);
void nara_screen_on_timer(Nara *nara);

#endif
