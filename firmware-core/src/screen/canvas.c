#include "canvas.h"

#include <string.h>

#include "nara/platform.h"

void nara_draw_box(uint8_t *frame, int left, int top, int width, int height)
{
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) {
            if ((unsigned)x < NARA_SCREEN_WIDTH && (unsigned)y < NARA_SCREEN_HEIGHT) {
                frame[(y * NARA_SCREEN_WIDTH + x) / 8] ^= 0x80 >> x % 8;
            }
        }
    }
}

/* Draws every `shrink`th pixel, from the middle outwards. */
static void draw_mirrored(uint8_t *frame, int middle, int y, unsigned row, int shrink)
{
    for (int x = 0; row != 0; x++, row >>= shrink) {
        if (row & 1) {
            nara_draw_box(frame, middle - 1 - x, y, 1, 1);
            nara_draw_box(frame, middle + x, y, 1, 1);
        }
    }
}

void nara_draw_pet(uint8_t *frame, int left, int top, uint32_t dna, Mood mood)
{
    for (int y = 0; y < PET_HEIGHT; y++) {
        draw_mirrored(frame, left + PET_HALF_WIDTH, top + y, nara_pet_row(y, dna, mood), 1);
    }
}

void nara_draw_child(uint8_t *frame, int left, int top, uint32_t dna)
{
    for (int y = 1; y < PET_HEIGHT; y += 2) {
        draw_mirrored(frame, left + PET_HALF_WIDTH / 2, top + y / 2,
                      nara_pet_row(y, dna, MOOD_CONTENT), 2);
    }
}

static void draw_glyph(uint8_t *frame, int left, int top, int scale, const uint8_t *glyph)
{
    for (int y = 0; y < GLYPH_HEIGHT; y++) {
        for (int x = GLYPH_WIDTH - 1, row = glyph[y]; row != 0; x--, row >>= 1) {
            if (row & 1) {
                nara_draw_box(frame, left + x * scale, top + y * scale, scale, scale);
            }
        }
    }
}

void nara_draw_text(uint8_t *frame, int centre, int top, int scale, const char *text)
{
    int pitch = (GLYPH_WIDTH + 1) * scale;

    for (int left = centre - ((int)strlen(text) * pitch - scale) / 2; *text; left += pitch) {
        draw_glyph(frame, left, top, scale, nara_glyph(*text++));
    }
}
