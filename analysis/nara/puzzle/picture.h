/* Draws a shot at a puzzle. */
#ifndef ANALYSIS_NARA_PUZZLE_PICTURE_H
#define ANALYSIS_NARA_PUZZLE_PICTURE_H

#include "analysis/nara/puzzle/trajectory.h"

/* An SVG with no ids or styles, so that several can share a page. A shot of (0, 0) shows only the
 * layout. The caller frees the result. */
char *puzzle_picture(const Trajectory *trajectory, NaraRule rule);
/* The same with the balls rolling, over and over. */
char *puzzle_animation(const Trajectory *trajectory, NaraRule rule);

/* How a puzzle differs from plain billiards, as in "2 walls, sticky balls". The caller frees it. */
char *puzzle_features(const NaraPuzzle *puzzle);

#endif
