/* Levels, ranks and DNA. They follow from verified points and node numbers, and decide only how a
 * pet looks. */
#ifndef NARA_GROWTH_H
#define NARA_GROWTH_H

#include "../base/state.h"

/* DNA is four genes of two bits. Each picks one of four shapes. */
enum { GENE_EARS, GENE_ANTENNA, GENE_BROW, GENE_FEET, GENES };
#define GENE_BITS 2
#define GENE_MASK 3U
#define GENES_LOWEST_BITS 0x55U
#define DNA_MASK 0xFFU

/* Reports the level if it has changed. */
void nara_growth_update(Nara *nara);
/* After a game with that opponent. */
void nara_growth_meet(Nara *nara, const Opponent *opponent);

uint32_t nara_level(uint32_t verified_points);
const char *nara_rank(uint32_t level);
/* Each level past the first changes one gene. */
uint32_t nara_dna(uint32_t node_number, uint32_t level);

#endif
