/* A new model is a function and a row in the table below. */
#include "models/radio/propagation.h"

static PathLoss free_space(const PathEnds *ends)
{
    return (PathLoss){ .at_1km_db = 32.4478 + 20 * ends->log_frequency, .per_decade_db = 20 };
}

/* Hata, "Empirical formula for propagation loss in land mobile radio services", 1980, for a small
 * or medium city. The higher antenna takes the base station's part. He fitted bases of 30 to 200 m
 * and mobiles of 1 to 10 m; a lower base is an extrapolation, and the rest is clamped. */
static PathLoss hata_urban(const PathEnds *ends)
{
    const double log_frequency = ends->log_frequency;
    const double log_base = log10(CLAMP(ends->high_m, 1, 200));
    const double mobile_gain_db =
        (1.1 * log_frequency - 0.7) * CLAMP(ends->low_m, 1, 10) - (1.56 * log_frequency - 0.8);
    return (PathLoss){
        .at_1km_db = 69.55 + 26.16 * log_frequency - 13.82 * log_base - mobile_gain_db,
        .per_decade_db = 44.9 - 6.55 * log_base,
    };
}

static PathLoss hata_suburban(const PathEnds *ends)
{
    PathLoss loss = hata_urban(ends);
    loss.at_1km_db -= 2 * pow(log10(ends->frequency_mhz / 28), 2) + 5.4;
    return loss;
}

static PathLoss hata_rural(const PathEnds *ends)
{
    const double log_frequency = ends->log_frequency;
    PathLoss loss = hata_urban(ends);
    loss.at_1km_db -= 4.78 * log_frequency * log_frequency - 18.33 * log_frequency + 40.94;
    return loss;
}

static PathLoss log_distance(const PathEnds *ends)
{
    return (PathLoss){ .at_1km_db = ends->propagation->loss_at_1km_db,
                       .per_decade_db = 10 * ends->propagation->exponent };
}

const PropagationRow propagation_models[] = {
    [PROPAGATION_FREE_SPACE] = { "free-space", free_space },
    [PROPAGATION_RURAL] = { "rural", hata_rural },
    [PROPAGATION_SUBURBAN] = { "suburban", hata_suburban },
    [PROPAGATION_URBAN] = { "urban", hata_urban },
    [PROPAGATION_LOG_DISTANCE] = { "log-distance", log_distance },
    { 0 },
};

PathLoss path_loss_between(const Propagation *propagation, double frequency_hz, double height_a_m,
                           double height_b_m)
{
    const double frequency_mhz = frequency_hz / 1e6;
    const PathEnds ends = { propagation, frequency_mhz, log10(frequency_mhz),
                            MAX(height_a_m, height_b_m), MIN(height_a_m, height_b_m) };
    PathLoss loss = propagation_models[propagation->model].line(&ends);
    /* The user's own line is taken as it is. */
    loss.floor_at_1km_db =
        propagation->model == PROPAGATION_LOG_DISTANCE ? -INFINITY : free_space(&ends).at_1km_db;
    return path_loss_adjusted(loss, propagation->offset_db, propagation->flattening);
}

double path_loss_range_m(const PathLoss *loss, double loss_db)
{
    const double decades = fmin((loss_db - loss->at_1km_db) / loss->per_decade_db,
                                (loss_db - loss->floor_at_1km_db) / 20);
    return pow(10, decades + 3);
}
