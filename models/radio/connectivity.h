/* How well the links join the stations. */
#ifndef MODELS_RADIO_CONNECTIVITY_H
#define MODELS_RADIO_CONNECTIVITY_H

#include "models/radio/links.h"

typedef struct {
    uint32_t links;  /* Unordered pairs whose mean signal is above sensitivity both ways. */
    uint32_t pieces; /* Groups of stations that such links join. */
    uint32_t largest_piece;
} Connectivity;

Connectivity connectivity_measure(const Links *links, const Station *stations);
/* Quicker in a dense mesh, and leaves `links` at 0. */
Connectivity connectivity_of_pieces(const Links *links, const Station *stations);

#endif
