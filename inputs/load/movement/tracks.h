/* A movement's `track`: from a GPX file into the tree, and from the tree into waypoints. */
#ifndef INPUTS_LOAD_MOVEMENT_TRACKS_H
#define INPUTS_LOAD_MOVEMENT_TRACKS_H

#include "inputs/load/common/loader.h"

/* Reads GPX files into the tree, and puts a node with no place at its track's start. */
bool tracks_import(Loader *loader, GError **error);
/* Sets the waypoints. `first` is the first node that follows the track. */
bool tracks_read(Loader *loader, Value *track, const ScenarioNode *first, Movement *movement,
                 GError **error);

#endif
