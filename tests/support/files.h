/* Files for tests: tables of expected values, other people's data, and scratch folders. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include <glib.h>

/* The rows of tests/data/NAME below its heading, each a string vector. Lines that start with #
 * give the table's origin and are left out. */
GPtrArray *test_table_read(const char *name);

/* The path of a file in ../shared. Skips the calling test, visibly, if it is absent. */
char *test_shared_path(const char *name);

/* A path in a folder of this test's own, which is removed when the test ends. */
char *test_scratch_path(const char *name);

/* Writes `text` to test_scratch_path(name) and returns that path. */
char *test_scratch_file(const char *name, const char *text);

#endif
