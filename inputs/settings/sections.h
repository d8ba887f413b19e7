/* The sections of a scenario, found by following the rows from its top level. */
#ifndef INPUTS_SETTINGS_SECTIONS_H
#define INPUTS_SETTINGS_SECTIONS_H

#include "inputs/settings/setting.h"

/* Each once: the top level first, and then each before those that it holds. */
GPtrArray *sections_list(Arena *arena);
/* Its tables and then its variants. */
GPtrArray *section_tables(const Section *section, Arena *arena);

#endif
