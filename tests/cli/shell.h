/* Drives the real program from a shell, in the test's scratch folder, as a user would. */
#ifndef TESTS_CLI_SHELL_H
#define TESTS_CLI_SHELL_H

#include "tests/support/files.h"

#include <criterion/criterion.h>
#include <jansson.h>

/* Fails the test unless the script ends with `status`, and unless its output, standard error
 * included, contains `expected`. It stops at the first command that fails, even in a pipe. It has
 * `narasim` on the path, a small scenario in s.yaml, and `not COMMAND`, which expects status 1. */
void shell(int status, const char *expected, const char *script);

/* Why shell() would refuse the script for a check that cannot fail, or NULL. */
const char *shell_find_idle_check(const char *script);

/* A member of the JSON object in a scratch file; NAN for null. */
double json_file_number(const char *name, const char *key);

#endif
