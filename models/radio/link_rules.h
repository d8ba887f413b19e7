/* What links.c, which keeps the signals, shares with link_search.c, which finds those that
 * matter. */
#ifndef MODELS_RADIO_LINK_RULES_H
#define MODELS_RADIO_LINK_RULES_H

#include "models/radio/links.h"

#define SET_WORD_BITS 64

typedef struct LinkRules {
    const Station *stations;
    Paths *paths;
    Neighbourhood *neighbourhoods;
    double faintest_db; /* Below sensitivity. */
    float *near_mw;     /* By receiver: the least signal that is kept in a near row. */
    GHashTable *fixed;  /* The pairs that a move must leave alone. */
    /* By station, NULL if it rests: the set of those that its moves could bring into range. */
    uint64_t **candidates;
} LinkRules;

static inline uint32_t station_set_words(const Links *links)
{
    return (links->station_count + SET_WORD_BITS - 1) / SET_WORD_BITS;
}

static inline void station_set_add(uint64_t *set, uint32_t station)
{
    set[station / SET_WORD_BITS] |= UINT64_C(1) << station % SET_WORD_BITS;
}

/* The first member from `station` on; the count of stations if there is none. */
static inline uint32_t station_set_next(const Links *links, const uint64_t *set, uint32_t station)
{
    for (; station < links->station_count; station = (station | (SET_WORD_BITS - 1)) + 1) {
        const uint64_t rest = set[station / SET_WORD_BITS] >> station % SET_WORD_BITS;
        if (rest) {
            return station + (uint32_t)__builtin_ctzll(rest);
        }
    }
    return links->station_count;
}

#define FOR_EACH_STATION(station, links, set)                                                      \
    for (uint32_t station = station_set_next(links, set, 0); (station) < (links)->station_count;   \
         (station) = station_set_next(links, set, (station) + 1))

float link_signal_after_mw(const LinkRules *rules, uint32_t sender, uint32_t receiver,
                           double loss_db);

/* The model's signals between two stations; 0 for one that is too faint to matter. */
typedef struct {
    float there_mw;
    float back_mw;
} PairSignals;

PairSignals link_pair_signals(const LinkRules *rules, uint32_t a, uint32_t b);
/* Fills in each mover's candidates, the stations that it could ever reach. For each sender, adds to
 * `found` a NearLink for every receiver that matters or could come to. False if they are more than
 * LINKS_MAX. */
bool link_search(const LinksPlan *plan, Links *links, GArray **found);

#endif
