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
#define WORD(word) .words = { { (word), 0 } }
#define NODE_NAMES .forms = FORM_TEXT | FORM_TEXTS, WORD("all")
#define SELECTION NODE_NAMES, .takes = "a group, a node, a list of them, or all"
#define GEO_POINT .forms = FORM_PLACE, .takes = "[latitude, longitude]"
#define SECTION(name) .forms = FORM_SECTION, .section = &(name)
#define LIST_OF(name) .forms = FORM_SECTIONS, .section = &(name)
#define SEE(key) .help = "See [" key "](#" key ")."
/* A row for a section that is no more than its tables. */
#define PLAIN_SECTION(key, about, ...)                                                             \
    key, SEE(key),                                                                                 \
        SECTION(((const Section){ key, TABLES(__VA_ARGS__), .place = "under " key,                 \
                                  .introduction = (about) }))

#endif
