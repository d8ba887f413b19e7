/* What commands say. */
#ifndef CLI_COMMON_OUTPUT_H
#define CLI_COMMON_OUTPUT_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* To standard output, with control characters escaped. */
void print_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* These also free what they print. The text must be safe on a terminal already. */
void print_text(char *text);
void print_json(json_t *object);

#endif
