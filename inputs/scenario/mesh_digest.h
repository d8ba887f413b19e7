/* Tells whether two scenarios describe the same mesh, whatever game is played on it. */
#ifndef INPUTS_SCENARIO_MESH_DIGEST_H
#define INPUTS_SCENARIO_MESH_DIGEST_H

#include "inputs/scenario/scenario.h"

/* Of the resolved settings of its nodes and of what lies between them, so it is the same for the
 * resolved scenario, and on every seed. */
uint32_t mesh_digest(const Scenario *scenario);

/* Whether it is known to differ from the mesh whose load was matched, which was settled and had no
 * events. */
bool mesh_is_changed_since_calibration(const Scenario *scenario);

#endif
