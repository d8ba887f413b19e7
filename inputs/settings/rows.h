/* Shorthand for the tables in this folder. A new setting is a field in its struct and a row in
 * that struct's table. */
#ifndef INPUTS_SETTINGS_ROWS_H
#define INPUTS_SETTINGS_ROWS_H

#include "inputs/settings/tables.h"
#include "models/units.h"

#include <math.h>

#define RANGE(low, high) .min = (low), .max = (high)
#define AUTO(value) .words = { { "auto", (value) } }
#define CHOICES(...) .choices = ((const char *const[]){ __VA_ARGS__, NULL })
#define SELECTION .form = "a group, a node, a list of them, or all"

#endif
