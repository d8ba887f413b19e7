#include "models/device/sleep.h"

#include "models/units.h"

#include <glib.h>

/* Defaults from the firmware's Default.h. */
#define MIN_WAKE_US (10 * SECOND_US)

typedef struct {
    int64_t screen_on_us;
    int64_t wait_bluetooth_us;
    int64_t light_sleep_us;
} Timeouts;

static const Timeouts client_timeouts = { 10 * MINUTE_US, MINUTE_US, 5 * MINUTE_US };
static const Timeouts router_timeouts = { SECOND_US, SECOND_US, DAY_US };

Sleep sleep_new(const Board *board, const PowerSettings *settings, bool is_router)
{
    const Timeouts *defaults = is_router ? &router_timeouts : &client_timeouts;
    Sleep sleep = { .can_sleep = board->sleep_ma > 0 && (is_router || settings->power_saving),
                    .is_router = is_router };
    const int64_t wake_for_us =
        settings->wake_for_us > 0 ? settings->wake_for_us : defaults->wait_bluetooth_us;

    sleep.lasts_us[SLEEP_POWERED_OFF] = NEVER_US;
    sleep.lasts_us[SLEEP_SCREEN_ON] =
        settings->screen_timeout_us >= 0 ? settings->screen_timeout_us : defaults->screen_on_us;
    sleep.lasts_us[SLEEP_DARK] = sleep.can_sleep ? wake_for_us : NEVER_US;
    sleep.lasts_us[SLEEP_NO_BLUETOOTH] = MIN_WAKE_US;
    sleep.lasts_us[SLEEP_LIGHT] =
        settings->sleep_for_us > 0 ? settings->sleep_for_us : defaults->light_sleep_us;
    sleep_enter(&sleep, SLEEP_POWERED_OFF, 0);
    return sleep;
}

SleepState sleep_idle_state(const Sleep *sleep)
{
    return sleep->can_sleep ? SLEEP_LIGHT : SLEEP_DARK;
}

void sleep_enter(Sleep *sleep, SleepState state, int64_t now_us)
{
    sleep->state = state;
    sleep->is_screen_on = state == SLEEP_SCREEN_ON;
    sleep->since_us = now_us;
    sleep->until_us = MIN(now_us + sleep->lasts_us[state], NEVER_US);
}

void sleep_time_out(Sleep *sleep)
{
    if (sleep->state == SLEEP_LIGHT) {
        sleep_interrupt(sleep, sleep->until_us);
    } else {
        sleep_enter(sleep, sleep->state == SLEEP_SCREEN_ON ? SLEEP_DARK : sleep_idle_state(sleep),
                    sleep->until_us);
    }
}

void sleep_interrupt(Sleep *sleep, int64_t now_us)
{
    if (sleep->state == SLEEP_LIGHT) {
        sleep_enter(sleep, sleep->is_router ? SLEEP_NO_BLUETOOTH : SLEEP_DARK, now_us);
    }
}

void sleep_packet_for_phone(Sleep *sleep, int64_t now_us)
{
    if (sleep->state == SLEEP_NO_BLUETOOTH) {
        sleep_enter(sleep, SLEEP_NO_BLUETOOTH, now_us);
    } else {
        sleep_interrupt(sleep, now_us);
    }
}

void sleep_light_screen(Sleep *sleep, int64_t now_us)
{
    const int64_t period_us = sleep->lasts_us[SLEEP_SCREEN_ON];

    if (period_us == 0) {
        return;
    }
    sleep_interrupt(sleep, now_us);
    sleep->is_screen_on = true;
    if (sleep->state == SLEEP_DARK && !sleep->can_sleep) {
        /* The firmware enters DARK anew at every screen timeout, which matters only now. */
        sleep->until_us = now_us + period_us - (now_us - sleep->since_us) % period_us;
    }
}
