/* The mean signal from each station at each other: the path's loss, power and antennas.
 * Stations on another frequency, spreading factor or bandwidth neither hear nor disturb each
 * other, and pairs too far apart to matter are left out. */
#ifndef MODELS_RADIO_LINKS_H
#define MODELS_RADIO_LINKS_H

#include "models/radio/paths.h"

#include <glib.h>
#include <stdbool.h>

/* About 1.2 GB if all of them are in range of each other. */
#define LINKS_MAX 100000000

/* Replaces path loss, shadowing and indoor loss in one direction. */
typedef struct {
    uint32_t from;
    uint32_t to;
    double loss_db; /* INFINITY cuts it. */
} FixedLink;

typedef struct {
    const Station *stations;
    uint32_t station_count;
    const Propagation *propagation;
    const FixedLink *fixed; /* A later one replaces an earlier. */
    size_t fixed_count;
    double near_margin_db; /* How far below sensitivity a mean signal may still get noticed. */
    uint64_t seed;
    const Terrain *terrain;  /* Or NULL. */
    const double *roaming_m; /* How far each station may move from where it is; or NULL. */
} LinksPlan;

typedef struct {
    uint32_t receiver;
    float signal_mw;
} NearLink;

/* Which of 32 consecutive receivers have a signal, and where the first of those is kept. */
typedef struct {
    uint32_t present;
    uint32_t first;
} LinkWord;

typedef struct {
    NearLink *near; /* By receiver. */
    uint32_t near_count;
    float near_radius_m; /* At least to the farthest of those. */
    float radius_m;      /* At least to the farthest receiver with any signal. */
} LinkRow;

typedef struct {
    uint32_t station_count;
    LinkRow *rows; /* By sender. */
    NearLink *near_links;
    size_t words_per_row;
    LinkWord *words;   /* By sender: a frame's row stays in the cache while it is on the air. */
    float *signals_mw; /* The first is 0, for the pairs that are left out. */
    struct LinkRules *rules;
} Links;

/* NULL if more than LINKS_MAX ordered pairs matter, or could as stations move. If any does move,
 * the stations and the terrain are borrowed. */
Links *links_new(const LinksPlan *plan);
void links_free(Links *links);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Links, links_free)

/* Brings the station's signals, in both directions, up to date with its place, which must be within
 * its roaming. `surroundings` is as for paths_note_move(). Fixed links stay as they are. */
void links_move(Links *links, uint32_t station, uint64_t surroundings);

/* Written out because the x86-64 baseline has no instruction for it, and a call costs more. */
static inline uint32_t links_count_bits(uint32_t bits)
{
    bits -= (bits >> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
    return (((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101) >> 24;
}

static inline LinkWord *links_word(const Links *links, uint32_t sender, uint32_t receiver)
{
    return &links->words[sender * links->words_per_row + receiver / 32];
}

static inline bool links_has_place(const Links *links, uint32_t sender, uint32_t receiver)
{
    return links_word(links, sender, receiver)->present >> (receiver % 32) & 1;
}

static inline uint32_t links_place(const Links *links, uint32_t sender, uint32_t receiver)
{
    const LinkWord word = *links_word(links, sender, receiver);
    const uint32_t before = word.present & ((1U << (receiver % 32)) - 1);
    return links_has_place(links, sender, receiver) ? word.first + links_count_bits(before) : 0;
}

/* 0 for a pair that is left out. */
static inline float links_signal_mw(const Links *links, uint32_t sender, uint32_t receiver)
{
    return links->signals_mw[links_place(links, sender, receiver)];
}

#endif
