/* Meshtastic's power state machine (PowerFSM.cpp): when the screen, Bluetooth and the processor
 * are on. Before any event, call sleep_time_out() for each timeout that has passed. */
#ifndef MODELS_DEVICE_SLEEP_H
#define MODELS_DEVICE_SLEEP_H

#include "models/device/board.h"
#include "models/device/power_settings.h"

/* The firmware calls the last four ON, DARK, NB and LS. */
typedef enum {
    SLEEP_POWERED_OFF,
    SLEEP_SCREEN_ON,
    SLEEP_DARK,
    SLEEP_NO_BLUETOOTH,
    SLEEP_LIGHT,
    SLEEP_STATE_COUNT,
} SleepState;

typedef struct {
    SleepState state;
    bool can_sleep;
    bool is_router;
    bool is_screen_on;
    int64_t until_us; /* The next timeout, or NEVER_US. */
    int64_t since_us;
    int64_t lasts_us[SLEEP_STATE_COUNT];
} Sleep;

/* Powered off. */
Sleep sleep_new(const Board *board, const PowerSettings *settings, bool is_router);
/* Where an undisturbed device spends most of its time. */
SleepState sleep_idle_state(const Sleep *sleep);
void sleep_enter(Sleep *sleep, SleepState state, int64_t now_us);
/* Takes the transition that is due at until_us. */
void sleep_time_out(Sleep *sleep);

/* An interrupt ends light sleep. It does not prolong any other state. */
void sleep_interrupt(Sleep *sleep, int64_t now_us);
void sleep_packet_for_phone(Sleep *sleep, int64_t now_us);
/* A module turns the screen on without telling the state machine, so it stays on only until the
 * next timeout. */
void sleep_light_screen(Sleep *sleep, int64_t now_us);

#endif
