/* Drawing into a frame of NARA_SCREEN_BYTES. Each stroke inverts what is under it, so text on a
 * filled box comes out dark. What falls outside the frame is left out. */
#ifndef NARA_CANVAS_H
#define NARA_CANVAS_H

#include "art.h"

void nara_draw_box(uint8_t *frame, int left, int top, int width, int height);
void nara_draw_pet(uint8_t *frame, int left, int top, uint32_t dna, Mood mood);
/* Half the size. */
void nara_draw_child(uint8_t *frame, int left, int top, uint32_t dna);
/* `scale` is the size of a dot in pixels. */
void nara_draw_text(uint8_t *frame, int centre, int top, int scale, const char *text);

#endif
