/* When Meshtastic refreshes an e-ink panel, and how (EInkDynamicDisplay.cpp). */
#ifndef MODELS_DEVICE_EINK_H
#define MODELS_DEVICE_EINK_H

#include "models/device/board.h"
#include "models/units.h"

/* The shortest time between two refreshes that are asked for. */
#define EINK_REQUEST_GAP_US SECOND_US

typedef struct {
    bool is_on;
    uint32_t fast_refreshes; /* Since the last full one. */
    int64_t refreshed_us;
    int64_t due_us; /* When a changed picture will be drawn, or NEVER_US. */
} Eink;

#define EINK_OFF ((Eink){ .due_us = NEVER_US })

/* Unless the panel is off, the picture is drawn with the next routine frame, or if `is_requested`
 * as soon as the rate limit allows. */
void eink_change_picture(Eink *eink, int64_t now_us, bool is_requested);

/* Each makes one refresh, and returns its energy in mJ. */
double eink_draw_due(Eink *eink, const Board *board);
double eink_toggle(Eink *eink, const Board *board, int64_t now_us);

#endif
