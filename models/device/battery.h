/* A lithium cell and whatever charges it. */
#ifndef MODELS_DEVICE_BATTERY_H
#define MODELS_DEVICE_BATTERY_H

#include "models/device/power_settings.h"
#include "models/random.h"
#include "models/units.h"

typedef struct {
    PowerSettings settings;
    double capacity_mah;
    double charge_mah;
    int64_t empty_since_us; /* NEVER_US while there is charge. */
    int64_t time_of_day_us; /* At time 0. */
    int64_t plug_in_us;     /* The time of day at which its owner plugs it in. */
    bool is_topping_up;     /* It ran low, and is plugged in until it is full. */
} Battery;

static inline double battery_mah_of(double current_ma, int64_t duration_us)
{
    return current_ma * (double)duration_us * (1.0 / HOUR_US);
}

/* How long a current takes to move a charge, rounded up: from 1 us to NEVER_US. */
int64_t battery_time_to_move_us(double charge_mah, double current_ma);

/* Meshtastic's default curve, in both directions. */
uint32_t battery_millivolts(double percent);
double battery_percent_at(uint32_t millivolts);

/* As it is at time 0. `idle_ma` is what has drained it since its owner last unplugged it. */
Battery battery_new(const PowerSettings *settings, double capacity_mah, double idle_ma,
                    Random habit, int64_t time_of_day_us);
/* Feeds a steady load from from_us, where the last call ended, to to_us. */
void battery_run(Battery *battery, int64_t from_us, int64_t to_us, double load_ma);
/* Feeds a load that is too brief to have a duration. */
void battery_take(Battery *battery, int64_t now_us, double charge_mah);
bool battery_has_usb_power(const Battery *battery, int64_t now_us);
bool battery_can_run_flat(const Battery *battery);

#endif
