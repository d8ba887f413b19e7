/* Drives the real program from a shell, in the test's scratch folder, as a user would. */
#ifndef TESTS_CLI_SHELL_H
#define TESTS_CLI_SHELL_H

#include "tests/support/files.h"

#include <criterion/criterion.h>
#include <jansson.h>

/* Fails the test unless the script ends with `status`, and unless its output, standard error
 * included, contains `expected`. It runs under `sh -e`, with `narasim` on the path and a small
 * scenario in s.yaml. */
void shell(int status, const char *expected, const char *script);

/* A member of the JSON object in a scratch file; NAN for null. */
double json_file_number(const char *name, const char *key);

#endif
