#include "models/device/battery.h"

#include <glib.h>
#include <math.h>

/* Owners' habits are our estimates. */
#define EARLIEST_PLUG_IN_US (21 * HOUR_US)
#define PLUG_IN_SPREAD_US (3 * HOUR_US)
#define TOP_UP_AT_SHARE 0.2

#define NOON_US (12 * HOUR_US)

/* The firmware's OCV_ARRAY, from empty to full. */
static const double curve_mv[] = {
    3100, 3300, 3420, 3530, 3630, 3720, 3800, 3890, 3990, 4050, 4190
};
#define CURVE_STEPS (G_N_ELEMENTS(curve_mv) - 1)
#define STEP_PERCENT 10.0

uint32_t battery_millivolts(double percent)
{
    const double position = percent / STEP_PERCENT;
    const size_t step = MIN((size_t)position, CURVE_STEPS - 1);

    return lround(curve_mv[step] + (position - step) * (curve_mv[step + 1] - curve_mv[step]));
}

double battery_percent_at(uint32_t millivolts)
{
    const double within_mv = CLAMP(millivolts, curve_mv[0], curve_mv[CURVE_STEPS]);
    size_t step = 0;

    while (within_mv > curve_mv[step + 1]) {
        step++;
    }
    return STEP_PERCENT * step +
           STEP_PERCENT * (within_mv - curve_mv[step]) / (curve_mv[step + 1] - curve_mv[step]);
}

int64_t battery_time_to_move_us(double charge_mah, double current_ma)
{
    if (current_ma <= 0) {
        return NEVER_US;
    }
    const double time_us = ceil(charge_mah / current_ma * HOUR_US);
    return (int64_t)CLAMP(time_us, 1, (double)NEVER_US);
}

/* The time since the clock last showed `mark_us`. */
static int64_t time_since_us(const Battery *battery, int64_t now_us, int64_t mark_us)
{
    const int64_t since_us = (now_us + battery->time_of_day_us - mark_us) % DAY_US;

    return since_us < 0 ? since_us + DAY_US : since_us;
}

bool battery_can_run_flat(const Battery *battery)
{
    return battery->settings.source == POWER_BATTERY || battery->settings.source == POWER_SOLAR;
}

bool battery_has_usb_power(const Battery *battery, int64_t now_us)
{
    if (battery->settings.source != POWER_RECHARGED) {
        return battery->settings.source == POWER_USB;
    }
    return battery->is_topping_up ||
           time_since_us(battery, now_us, battery->plug_in_us) < battery->settings.charge_for_us;
}

static void set_charge(Battery *battery, int64_t now_us, double charge_mah)
{
    battery->charge_mah = CLAMP(charge_mah, 0, battery->capacity_mah);
    battery->empty_since_us = charge_mah > 0 ? NEVER_US : MIN(battery->empty_since_us, now_us);
    if (charge_mah >= battery->capacity_mah) {
        battery->is_topping_up = false;
    } else if (charge_mah <= TOP_UP_AT_SHARE * battery->capacity_mah) {
        battery->is_topping_up = battery->settings.source == POWER_RECHARGED;
    }
}

/* Each run_ function goes no further than its next change of course, and returns that time. */

static int64_t run_to_level(Battery *battery, int64_t from_us, int64_t to_us, double gain_ma,
                            double level_mah)
{
    const double gap_mah = fabs(level_mah - battery->charge_mah);
    const double gain_mah = battery_mah_of(gain_ma, to_us - from_us);

    if (gap_mah > 0 && fabs(gain_mah) >= gap_mah) {
        const int64_t level_us = from_us + battery_time_to_move_us(gap_mah, fabs(gain_ma));
        to_us = MIN(to_us, level_us);
        set_charge(battery, to_us, level_mah);
    } else {
        set_charge(battery, to_us, battery->charge_mah + gain_mah);
    }
    return to_us;
}

/* USB feeds the load, so all of the charger's current goes into the cell. */
static int64_t run_plugged_in(Battery *battery, int64_t from_us, int64_t to_us)
{
    return run_to_level(battery, from_us, to_us, battery->settings.charger_ma,
                        battery->capacity_mah);
}

static int64_t run_recharged(Battery *battery, int64_t from_us, int64_t to_us, double load_ma)
{
    const int64_t since_us = time_since_us(battery, from_us, battery->plug_in_us);
    const int64_t charge_for_us = battery->settings.charge_for_us;

    to_us = MIN(to_us, from_us - since_us + (since_us < charge_for_us ? charge_for_us : DAY_US));
    if (battery_has_usb_power(battery, from_us)) {
        return run_plugged_in(battery, from_us, to_us);
    }
    return run_to_level(battery, from_us, to_us, -load_ma, TOP_UP_AT_SHARE * battery->capacity_mah);
}

/* The panel's current is half a sine wave around noon. This is its integral from noon. */
static double harvest_mah(const PowerSettings *settings, int64_t clock_us)
{
    if (settings->daylight_us == 0) {
        return 0;
    }
    const double share = (double)(clock_us - NOON_US) / (double)settings->daylight_us;
    return battery_mah_of(settings->solar_peak_ma, settings->daylight_us) / G_PI *
           sin(G_PI * CLAMP(share, -0.5, 0.5));
}

static double charge_in_sun_mah(const Battery *battery, int64_t clock_us, int64_t duration_us,
                                double load_ma)
{
    const double sun_mah = harvest_mah(&battery->settings, clock_us + duration_us) -
                           harvest_mah(&battery->settings, clock_us);

    return battery->charge_mah + sun_mah - battery_mah_of(load_ma, duration_us);
}

/* The next time on the clock at which the panel's current crosses the load, or else midnight. */
static int64_t next_turn_us(const PowerSettings *settings, int64_t clock_us, double load_ma)
{
    if (load_ma >= settings->solar_peak_ma) {
        return DAY_US;
    }
    const int64_t half_us =
        (int64_t)(acos(load_ma / settings->solar_peak_ma) / G_PI * (double)settings->daylight_us);
    if (clock_us < NOON_US - half_us) {
        return NOON_US - half_us;
    }
    return clock_us < NOON_US + half_us ? NOON_US + half_us : DAY_US;
}

/* Between turns the charge only rises or only falls, so clamping it at the end is exact. */
static int64_t run_solar(Battery *battery, int64_t from_us, int64_t to_us, double load_ma)
{
    const int64_t clock_us = time_since_us(battery, from_us, 0);
    const int64_t turn_us = next_turn_us(&battery->settings, clock_us, load_ma);
    int64_t duration_us = MIN(to_us - from_us, turn_us - clock_us);
    double charge_mah = charge_in_sun_mah(battery, clock_us, duration_us, load_ma);

    if (battery->charge_mah > 0 && charge_mah <= 0) {
        /* Bisect for the moment at which it ran out. */
        for (int64_t lasted_us = 0; duration_us - lasted_us > 1;) {
            const int64_t middle_us = (lasted_us + duration_us) / 2;
            if (charge_in_sun_mah(battery, clock_us, middle_us, load_ma) > 0) {
                lasted_us = middle_us;
            } else {
                duration_us = middle_us;
            }
        }
        charge_mah = 0;
    }
    set_charge(battery, from_us + duration_us, charge_mah);
    return from_us + duration_us;
}

void battery_run(Battery *battery, int64_t from_us, int64_t to_us, double load_ma)
{
    while (from_us < to_us) {
        switch (battery->settings.source) {
        case POWER_RECHARGED:
            from_us = run_recharged(battery, from_us, to_us, load_ma);
            break;
        case POWER_BATTERY:
            from_us = run_to_level(battery, from_us, to_us, -load_ma, 0);
            break;
        case POWER_USB:
            from_us = run_plugged_in(battery, from_us, to_us);
            break;
        case POWER_SOLAR:
            from_us = run_solar(battery, from_us, to_us, load_ma);
            break;
        }
    }
}

void battery_take(Battery *battery, int64_t now_us, double charge_mah)
{
    if (!battery_has_usb_power(battery, now_us)) {
        set_charge(battery, now_us, battery->charge_mah - charge_mah);
    }
}

Battery battery_new(const PowerSettings *settings, double capacity_mah, double idle_ma,
                    Random habit, int64_t time_of_day_us)
{
    g_assert(capacity_mah > 0 && settings->daylight_us <= DAY_US);
    Battery battery = {
        .settings = *settings,
        .capacity_mah = capacity_mah,
        .charge_mah = capacity_mah,
        .empty_since_us = NEVER_US,
        .time_of_day_us = time_of_day_us,
        .plug_in_us = EARLIEST_PLUG_IN_US + (int64_t)(random_unit(&habit) * PLUG_IN_SPREAD_US),
    };

    if (!isnan(settings->start_percent)) {
        set_charge(&battery, 0, capacity_mah * settings->start_percent / 100);
    } else if (settings->source == POWER_RECHARGED) {
        const int64_t unplug_us = battery.plug_in_us + settings->charge_for_us;
        battery_run(&battery, -time_since_us(&battery, 0, unplug_us), 0, idle_ma);
    }
    return battery;
}
