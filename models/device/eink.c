#include "models/device/eink.h"

#include <glib.h>

#define ROUTINE_GAP_US (30 * SECOND_US)

/* Routine frames keep their beat while the picture is unchanged, but cost nothing. */
static int64_t next_routine_frame_us(const Eink *eink, int64_t now_us)
{
    return now_us + ROUTINE_GAP_US - (now_us - eink->refreshed_us) % ROUTINE_GAP_US;
}

void eink_change_picture(Eink *eink, int64_t now_us, bool is_requested)
{
    if (eink->is_on) {
        const int64_t due_us = is_requested ? MAX(now_us, eink->refreshed_us + EINK_REQUEST_GAP_US)
                                            : next_routine_frame_us(eink, now_us);
        eink->due_us = MIN(eink->due_us, due_us);
    }
}

static double refresh(Eink *eink, const Board *board, int64_t now_us, bool must_be_full)
{
    const bool is_full = must_be_full || eink->fast_refreshes >= board->fast_refreshes_per_full;

    eink->fast_refreshes = is_full ? 0 : eink->fast_refreshes + 1;
    eink->refreshed_us = now_us;
    eink->due_us = NEVER_US;
    return is_full ? board->full_refresh_mj : board->fast_refresh_mj;
}

double eink_draw_due(Eink *eink, const Board *board)
{
    return refresh(eink, board, eink->due_us, false);
}

double eink_toggle(Eink *eink, const Board *board, int64_t now_us)
{
    eink->is_on = !eink->is_on;
    return refresh(eink, board, now_us, !eink->is_on || board->ghosts);
}
