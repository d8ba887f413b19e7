/* Nodes whose Meshtastic is the real firmware, each in a process of its own. */
#ifndef SIM_NODES_REAL_REAL_H
#define SIM_NODES_REAL_REAL_H

#include "sim/nara/backhaul.h"

/* What the real nodes of a run share. */
typedef struct RealMesh RealMesh;

/* Gives the world a keyring, so that modelled nodes make real bytes. Each node's whole log goes
 * into `logs_folder`, which may be NULL. Free it after the world. */
RealMesh *real_mesh_new(World *world, const char *logs_folder, GError **error);
void real_mesh_free(RealMesh *mesh);

/* Gives the node its driver, and its firmware its settings. That may change Node.number. */
bool real_node_attach(RealMesh *mesh, Node *node, bool plays, Backhaul *backhaul, GError **error);

#endif
