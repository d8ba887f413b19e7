/* Every command. */
#ifndef CLI_COMMANDS_LIST_H
#define CLI_COMMANDS_LIST_H

#include "cli/options/command.h"

/* In the order of --help. Ends with NULL. */
extern const Command *const commands[];

const Command *command_find(const char *name, GError **error);

#endif
