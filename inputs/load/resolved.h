/* The resolved scenario is the tree as loading left it. It states every setting, and so would
 * overrule a node file or another core's defaults where the original did not. `assumed` lists the
 * settings for which that matters. */
#ifndef INPUTS_LOAD_RESOLVED_H
#define INPUTS_LOAD_RESOLVED_H

#include "inputs/load/common/loader.h"
#include "inputs/load/load.h"

/* Takes up the `assumed` of a resolved scenario, and writes it for the next one. */
bool resolved_read_assumed(Loader *loader, GError **error);
void resolved_write_assumed(Loader *loader);
/* The same for its `notes`, which hold only while the scenario is run as it is. */
bool resolved_read_notes(Loader *loader, const ScenarioSource *source, GError **error);
void resolved_write_notes(Loader *loader);

#endif
