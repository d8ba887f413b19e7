/* How a shot went, for people and for programs. */
#ifndef ANALYSIS_PUZZLE_TEXT_H
#define ANALYSIS_PUZZLE_TEXT_H

#include "analysis/puzzle/replay.h"

#include <jansson.h>

char *puzzle_to_text(const PuzzleReplay *replay, NaraRule rule);
json_t *puzzle_to_json(const PuzzleReplay *replay);

#endif
