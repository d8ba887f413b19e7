/* A node whose Meshtastic is our model (models/mesh), with the game's core as its module. */
#ifndef SIM_NODES_MODELLED_H
#define SIM_NODES_MODELLED_H

#include "sim/nara/game.h"

/* Real nodes need it too, for the end of a message. */
extern const MeshHost modelled_mesh_host;

/* Gives the node its driver. Only a gateway needs the backhaul. */
void modelled_node_attach(Node *node, bool plays, Backhaul *backhaul);
/* NULL if it does not play. */
Game *modelled_node_game(const Node *node);

#endif
