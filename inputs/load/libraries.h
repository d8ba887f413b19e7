/* A core or a firmware runs with the user's rights, so one that a file names needs the user's
 * leave. */
#ifndef INPUTS_LOAD_LIBRARIES_H
#define INPUTS_LOAD_LIBRARIES_H

#include "inputs/yaml/value.h"

#define ALLOW_CODE "--allow-code"

/* The first value anywhere in the tree that names a library, or NULL. With `only_of_files`, those
 * from the command line do not count. */
const Value *libraries_find(const Value *tree, bool only_of_files);

/* Bad input if a file named a library in the tree. */
bool libraries_refuse(const Value *tree, GError **error);
/* The same for a KEY=VALUE that was made from `source`, a value in a file. */
bool libraries_refuse_assignment(const char *assignment, const Value *source, GError **error);

#endif
