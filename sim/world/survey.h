/* Looks the mesh over before it runs. */
#ifndef SIM_WORLD_SURVEY_H
#define SIM_WORLD_SURVEY_H

#include "inputs/scenario/scenario.h"

/* That the mesh has no links or is in pieces, with the likely cause; or NULL if it is whole. */
char *survey_warning(const Scenario *scenario, const Station *stations, const Links *links);

#endif
