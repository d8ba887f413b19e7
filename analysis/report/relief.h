/* Shaded relief of a scenario's terrain, to lie beneath the map's nodes. */
#ifndef ANALYSIS_REPORT_RELIEF_H
#define ANALYSIS_REPORT_RELIEF_H

#include "inputs/scenario/scenario.h"

#include <jansson.h>

/* Null on level ground. Otherwise two `corners`, and `side` squared `shades`, row by row from the
 * north: a byte each, from 0 in full shadow through 128 on the level. */
json_t *relief_to_json(const Scenario *scenario);

#endif
