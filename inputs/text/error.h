/* Errors travel up as a GError and gain context; only main() prints them. */
#ifndef INPUTS_TEXT_ERROR_H
#define INPUTS_TEXT_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define NARASIM_ERROR narasim_error_quark()
GQuark narasim_error_quark(void);

/* Each code is the exit status. An error of any other domain counts as NARASIM_ERROR_FAILED. */
typedef enum {
    NARASIM_ERROR_BAD_INPUT = 2,
    NARASIM_ERROR_FAILED = 3,
} NarasimError;

/* Sets a bad-input error, and returns false. */
bool bad_input(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Sets "cannot VERB PATH: " and errno's meaning, and returns false. */
bool file_fail(const char *verb, const char *path, GError **error);

#endif
