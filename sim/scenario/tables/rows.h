/* Shorthand for the tables in this folder. A new setting is a field in its struct and a row in
 * that struct's table. */
#ifndef SIM_SCENARIO_TABLES_ROWS_H
#define SIM_SCENARIO_TABLES_ROWS_H

#include "models/units.h"
#include "sim/scenario/tables.h"

#include <math.h>

#define RANGE(low, high) .min = (low), .max = (high)
#define AUTO(value) .words = { { "auto", (value) } }
#define CHOICES(...) .choices = ((const char *const[]){ __VA_ARGS__, NULL })
#define SELECTION .form = "a group, a node, a list of them, or all"

#endif
