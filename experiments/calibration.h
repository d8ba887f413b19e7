/* Makes a real mesh's background as busy as its nodes say that it is. */
#ifndef EXPERIMENTS_CALIBRATION_H
#define EXPERIMENTS_CALIBRATION_H

#include "sim/scenario/scenario.h"

/* The background_scale at which short runs without the game come nearest to the utilisation that
 * the nodes reported. Some node must have reported one. */
bool calibration_find_scale(const Scenario *scenario, double *scale, GError **error);

/* If the scale is `auto` and nodes have reported, finds it and records it in the scenario. */
bool calibration_apply(Scenario *scenario, GError **error);

#endif
