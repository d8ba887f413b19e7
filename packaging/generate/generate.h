/* The files that the build makes from the program's own tables. */
#ifndef PACKAGING_GENERATE_GENERATE_H
#define PACKAGING_GENERATE_GENERATE_H

#include <jansson.h>

/* The template, with its line @COMMANDS@ filled in. */
char *man_page(const char *template);
json_t *scenario_schema(void);

#endif
