/* The propagation model against measured links, and its fit to them. Only links that were heard
 * are ever measured, so a fit errs toward too many links. */
#ifndef MODELS_RADIO_MEASURED_H
#define MODELS_RADIO_MEASURED_H

#include "models/radio/propagation.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    PathLoss line;     /* The model's. */
    double decades;    /* The distance, by path_decades(). */
    double loss_db;    /* As measured. */
    bool is_saturated; /* The reading was at the chip's cap: the loss may be any less. */
    uint32_t pair;     /* Equal for both directions, which are left out of a fit together. */
} Reading;

/* As in Propagation. */
typedef struct {
    double offset_db;
    double flattening;
} Adjustment;

typedef struct {
    double bias_db; /* The mean of the model's signal less the measured one. */
    double rms_db;
} ModelError;

/* Each takes at least one reading. */
ModelError measured_error(const Reading *readings, size_t count, Adjustment adjustment);
/* By least squares. */
Adjustment measured_fit(const Reading *readings, size_t count);
/* The error on each fifth of the pairs of a fit to the other four fifths. */
ModelError measured_held_out_error(const Reading *readings, size_t count);

#endif
