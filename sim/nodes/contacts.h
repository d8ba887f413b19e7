/* Whose keys a node holds at a settled start, whatever its firmware. */
#ifndef SIM_NODES_CONTACTS_H
#define SIM_NODES_CONTACTS_H

#include "sim/world/world.h"

/* Of Contact, nearest first. */
GArray *contacts_of(const Node *node);
/* The numbers of its owner's favourites, once every node has its number. */
GArray *contacts_favourites(const Node *node);

#endif
