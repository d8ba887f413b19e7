/* Path loss between two antennas on level ground. Not modelled: antenna patterns, weather. */
#ifndef MODELS_RADIO_PROPAGATION_H
#define MODELS_RADIO_PROPAGATION_H

#include <stdbool.h>

typedef enum {
    PROPAGATION_FREE_SPACE,
    PROPAGATION_RURAL,
    PROPAGATION_SUBURBAN,
    PROPAGATION_URBAN,
    PROPAGATION_LOG_DISTANCE,
    PROPAGATION_MODEL_COUNT,
} PropagationModel;

/* As a scenario spells them; ends with NULL. */
extern const char *const propagation_model_names[PROPAGATION_MODEL_COUNT + 1];

typedef struct {
    PropagationModel model;
    double exponent;       /* Log-distance only. */
    double loss_at_1km_db; /* Log-distance only. */
    double shadowing_db;   /* Standard deviation; drawn once for each pair of nodes. */
    double fading_db;      /* Standard deviation; drawn for each frame at each receiver. */
    double cutoff_db;      /* Pairs this far below sensitivity are left out, as not mattering. */
    bool fits;             /* To measured links, if there are enough. */
    bool keeps_measured;   /* Measured links replace the model's. */
    /* What a fit to measured links changes. */
    double offset_db;  /* Added to the loss. */
    double flattening; /* The share of the slope beyond free space's that is taken away. */
} Propagation;

/* Every model is a straight line in the logarithm of distance. Free space is a floor under the
 * named environments. */
typedef struct {
    double at_1km_db;
    double per_decade_db;
    double floor_at_1km_db;
} PathLoss;

/* The same whichever end sends. */
PathLoss path_loss_between(const Propagation *propagation, double frequency_hz, double height_a_m,
                           double height_b_m);
/* With a Propagation's `offset_db` and `flattening`. The floor stays. */
PathLoss path_loss_adjusted(PathLoss loss, double offset_db, double flattening);
/* Distances under a metre count as a metre. */
double path_loss_db(const PathLoss *loss, double distance_m);
/* The distance at which the loss reaches `loss_db`. */
double path_loss_range_m(const PathLoss *loss, double loss_db);

#endif
