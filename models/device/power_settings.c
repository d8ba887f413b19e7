#include "models/device/power_settings.h"

const char *const charge_cause_names[CHARGE_CAUSE_COUNT] = {
    [CHARGE_IDLE] = "idle",         [CHARGE_RECEIVE] = "receive",
    [CHARGE_TRANSMIT] = "transmit", [CHARGE_HASHING] = "hashing",
    [CHARGE_DISPLAY] = "display",   [CHARGE_BUZZER] = "buzzer",
    [CHARGE_STORAGE] = "storage",   [CHARGE_LOST_SLEEP] = "lost_sleep",
};
