#include "census.h"

#include "clock.h"

/* Every node sends its NodeInfo once in three hours, so this sees the quiet ones too. */
#define COUNTED_WITHIN_S (4 * HOUR_S)
/* The smallest node database has 80 entries; from here on it may be overflowing. */
#define MAY_OVERFLOW_NODES 64
/* How long ago the average node was heard when the database holds them all. */
#define USUAL_AGE_S HOUR_S
#define YOUNGEST_AGE_S (4 * 60)
#define AGE_WITHOUT_CLOCK_S (20 * 60)

Census nara_census_take(const Nara *nara)
{
    const NaraPlatform *platform = nara->platform;
    bool has_clock = nara_unix_time_s(nara) != 0;
    Census census = { 0 };
    uint32_t count = 0;
    uint32_t ages_s = 0;
    NaraNode node;

    for (size_t i = 0; platform->node_at(platform->context, i, &node); i++) {
        if (nara_was_heard(&node, COUNTED_WITHIN_S, has_clock)) {
            count++;
            ages_s += has_clock ? node.heard_ago_s : AGE_WITHOUT_CLOCK_S;
            census.within[MIN(node.hops_away, HOPS_MAX)]++;
            if (node.hops_away <= HOPS_MAX) {
                census.farthest_hops = MAX(census.farthest_hops, node.hops_away);
            }
        }
    }

    /* A full database keeps the nodes heard last, so the fresher they are, the more it misses. */
    uint32_t age_s = USUAL_AGE_S;
    if (count >= MAY_OVERFLOW_NODES) {
        age_s = MIN(USUAL_AGE_S, MAX(ages_s / count, YOUNGEST_AGE_S));
    }
    uint32_t nearer = 0;
    for (int hops = 0; hops <= HOPS_MAX; hops++) {
        nearer += census.within[hops];
        census.within[hops] = nearer * USUAL_AGE_S / age_s;
    }
    return census;
}
