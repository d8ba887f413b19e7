/* How a shot went, for people and for programs. */
#ifndef ANALYSIS_NARA_PUZZLE_TEXT_H
#define ANALYSIS_NARA_PUZZLE_TEXT_H

#include "analysis/nara/puzzle/trajectory.h"

#include <jansson.h>

char *puzzle_to_text(const Trajectory *trajectory, NaraRule rule);
json_t *puzzle_to_json(const Trajectory *trajectory);

#endif
