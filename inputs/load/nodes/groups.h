/* The settings that nodes share: the top level's, then an entry's, then an imported node's. */
#ifndef INPUTS_LOAD_NODES_GROUPS_H
#define INPUTS_LOAD_NODES_GROUPS_H

#include "inputs/load/common/loader.h"

bool groups_read_defaults(Loader *loader, GroupSpec *spec, GError **error);
bool groups_read(Loader *loader, const GroupSpec *parent, Value *keys, GroupSpec *spec,
                 GError **error);
/* The value that decides a key, in `section` unless that is NULL; or NULL if none does. */
Value *groups_find(const GroupSpec *spec, const char *section, const char *key);
/* Checks the settings against each other, and adds the group to the scenario. */
const NodeGroup *groups_add(Loader *loader, const GroupSpec *spec, GError **error);
bool groups_read_favourites(Loader *loader, GError **error);

#endif
