/* How well the links join the stations. */
#ifndef MODELS_RADIO_CENSUS_H
#define MODELS_RADIO_CENSUS_H

#include "models/radio/links.h"

typedef struct {
    uint32_t links;  /* Unordered pairs whose mean signal is above sensitivity both ways. */
    uint32_t pieces; /* Groups of stations that such links join. */
    uint32_t largest_piece;
} Census;

typedef void LinkVisitor(void *context, uint32_t a, uint32_t b);

/* `visit` may be NULL, or is called once for each link that is counted. */
Census census_take(const Links *links, const Station *stations, LinkVisitor *visit, void *context);
/* Quicker in a dense mesh, and leaves `links` at 0. */
Census census_of_pieces(const Links *links, const Station *stations);

#endif
