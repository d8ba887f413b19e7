/* How a device is powered and set up, and where its charge goes. */
#ifndef MODELS_DEVICE_POWER_SETTINGS_H
#define MODELS_DEVICE_POWER_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    POWER_RECHARGED, /* Its owner plugs it in every night, and whenever it runs low. */
    POWER_BATTERY,   /* Never recharged. */
    POWER_USB,
    POWER_SOLAR,
} PowerSource;

typedef struct {
    PowerSource source;
    double start_percent;      /* NAN: full, or if recharged, as the time of day has left it. */
    int64_t charge_for_us;     /* Recharged: how long it is plugged in each night. */
    double charger_ma;         /* Recharged: the current into the battery. */
    double solar_peak_ma;      /* Solar: the panel's current at noon. */
    int64_t daylight_us;       /* Solar: from sunrise to sunset. */
    bool power_saving;         /* Meshtastic's setting; routers behave as if it were on. */
    int64_t screen_timeout_us; /* Negative: the role's default. */
    int64_t wake_for_us;       /* Meshtastic's wait_bluetooth_secs. 0: the role's default. */
    int64_t sleep_for_us;      /* Meshtastic's ls_secs. 0: the role's default. */
    bool gps;                  /* The board's own GPS receiver is on. */
} PowerSettings;

typedef enum {
    CHARGE_IDLE, /* The processor, Bluetooth and GPS, asleep or awake. */
    CHARGE_RECEIVE,
    CHARGE_TRANSMIT,
    CHARGE_HASHING,
    CHARGE_DISPLAY,
    CHARGE_BUZZER,
    CHARGE_STORAGE,
    CHARGE_LOST_SLEEP, /* What a board that could sleep spends on being kept awake. */
    CHARGE_CAUSE_COUNT,
} ChargeCause;

/* In snake case, for metrics and tables. */
extern const char *const charge_cause_names[CHARGE_CAUSE_COUNT];

#endif
