/* Options that point into a run. Each leaves its result as it is if the text is NULL. */
#ifndef CLI_OPTIONS_RUN_OPTIONS_H
#define CLI_OPTIONS_RUN_OPTIONS_H

#include "inputs/scenario/scenario.h"

bool option_read_node(const Scenario *scenario, const char *name, uint32_t *node, GError **error);
/* The same for a node that must run a core. */
bool option_read_player(const Scenario *scenario, const char *name, uint32_t *node, GError **error);
bool option_read_time(const Scenario *scenario, const char *option, const char *text,
                      int64_t *time_us, GError **error);

#endif
