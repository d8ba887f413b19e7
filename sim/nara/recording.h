/* Puts one node's core on a tape (firmware-core/ports/tape), and so into a file. The core is told
 * and does exactly what it would without. */
#ifndef SIM_NARA_RECORDING_H
#define SIM_NARA_RECORDING_H

#include "sim/nara/game.h"

typedef struct Recording Recording;

/* Before the game boots. */
Recording *recording_begin(Game *game, const char *path, GError **error);
/* Gives the game its own core back, and frees the recording. */
bool recording_end(Recording *recording, GError **error);

#endif
