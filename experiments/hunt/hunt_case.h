/* A hunt's case as a tree, in which every node has an entry of its own and so can be taken out. */
#ifndef EXPERIMENTS_HUNT_HUNT_CASE_H
#define EXPERIMENTS_HUNT_HUNT_CASE_H

#include "inputs/scenario/scenario.h"
#include "inputs/yaml/value.h"

/* hunt_case.c: rewrites the scenario's own tree in that form, without its defaults. */
Value *case_from_scenario(Scenario *scenario);
/* Takes out any part. A node goes with every mention of it. */
void case_remove(Value *part);
/* Sets a key of a map to YAML, or with a NULL key adds that to a list. */
void case_put(Value *parent, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* hunt_faults.c: adds the faults that the scenario's seed picks. */
void case_add_faults(Value *root, const Scenario *scenario);

#endif
