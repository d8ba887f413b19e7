/* Settles where an imported node and the scenario disagree. */
#ifndef INPUTS_LOAD_NODES_PRECEDENCE_H
#define INPUTS_LOAD_NODES_PRECEDENCE_H

#include "inputs/load/common/loader.h"

/* Drops what an imported node only repeats, and what a higher authority has overruled.
 * `map` is the node, with no `section`, or one of its sections. */
void precedence_give_way(Loader *loader, Value *map, const char *section, const GroupSpec *entry);
/* Notes each value in this tree that has overruled a node file's. */
void precedence_note_overruled(Loader *loader, const Value *value);

#endif
