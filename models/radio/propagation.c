#include "models/radio/propagation.h"

#include <glib.h>
#include <math.h>

const char *const propagation_model_names[PROPAGATION_MODEL_COUNT + 1] = {
    "free-space", "rural", "suburban", "urban", "log-distance",
};

/* Hata, "Empirical formula for propagation loss in land mobile radio services", 1980, for a small
 * or medium city. The higher antenna takes the base station's part. He fitted bases of 30 to 200 m
 * and mobiles of 1 to 10 m; a lower base is an extrapolation, and the rest is clamped. */
static PathLoss hata_loss(PropagationModel model, double frequency_mhz, double high_m, double low_m)
{
    const double log_frequency = log10(frequency_mhz);
    const double log_base = log10(CLAMP(high_m, 1, 200));
    const double mobile_gain_db =
        (1.1 * log_frequency - 0.7) * CLAMP(low_m, 1, 10) - (1.56 * log_frequency - 0.8);
    PathLoss loss = {
        .at_1km_db = 69.55 + 26.16 * log_frequency - 13.82 * log_base - mobile_gain_db,
        .per_decade_db = 44.9 - 6.55 * log_base,
    };
    if (model == PROPAGATION_SUBURBAN) {
        loss.at_1km_db -= 2 * pow(log10(frequency_mhz / 28), 2) + 5.4;
    } else if (model == PROPAGATION_RURAL) {
        loss.at_1km_db -= 4.78 * log_frequency * log_frequency - 18.33 * log_frequency + 40.94;
    }
    return loss;
}

PathLoss path_loss_adjusted(PathLoss loss, double offset_db, double flattening)
{
    loss.at_1km_db += offset_db;
    loss.per_decade_db -= flattening * (loss.per_decade_db - 20);
    return loss;
}

PathLoss path_loss_between(const Propagation *propagation, double frequency_hz, double height_a_m,
                           double height_b_m)
{
    const double frequency_mhz = frequency_hz / 1e6;
    const double free_space_db = 32.4478 + 20 * log10(frequency_mhz);
    PathLoss loss = { .at_1km_db = free_space_db, .per_decade_db = 20 };
    if (propagation->model == PROPAGATION_LOG_DISTANCE) {
        loss.at_1km_db = propagation->loss_at_1km_db;
        loss.per_decade_db = 10 * propagation->exponent;
    } else if (propagation->model != PROPAGATION_FREE_SPACE) {
        loss = hata_loss(propagation->model, frequency_mhz, fmax(height_a_m, height_b_m),
                         fmin(height_a_m, height_b_m));
    }
    /* The user's own line is taken as it is. */
    loss.floor_at_1km_db =
        propagation->model == PROPAGATION_LOG_DISTANCE ? -INFINITY : free_space_db;
    return path_loss_adjusted(loss, propagation->offset_db, propagation->flattening);
}

double path_loss_db(const PathLoss *loss, double distance_m)
{
    const double decades = log10(MAX(distance_m, 1)) - 3;
    return MAX(loss->at_1km_db + loss->per_decade_db * decades,
               loss->floor_at_1km_db + 20 * decades);
}

double path_loss_range_m(const PathLoss *loss, double loss_db)
{
    const double decades = fmin((loss_db - loss->at_1km_db) / loss->per_decade_db,
                                (loss_db - loss->floor_at_1km_db) / 20);
    return pow(10, decades + 3);
}
