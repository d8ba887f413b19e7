#include "census.h"

#include "../base/clock.h"

/* At least a quarter of the nodes that are still here have sent a NodeInfo within this time. */
#define LATELY_S (45 * 60)
#define NODES_PER_NODE_HEARD_LATELY 4
#define FEW_NODES 16
/* The smallest node database has 80 entries; from here on it may be overflowing. */
#define MAY_OVERFLOW_NODES 64
/* How long ago the average node was heard when the database holds them all. */
#define USUAL_AGE_S HOUR_S
#define YOUNGEST_AGE_S (4 * 60)
#define AGE_WITHOUT_CLOCK_S (20 * 60)

/* A full database keeps the nodes heard last, so the fresher they are, the more it misses. */
static uint32_t estimate_crowd(uint32_t count, uint32_t ages_s)
{
    if (count < MAY_OVERFLOW_NODES) {
        return count;
    }
    return count * USUAL_AGE_S / MIN(USUAL_AGE_S, MAX(ages_s / count, YOUNGEST_AGE_S));
}

Census nara_census_take(const Nara *nara, Counting counting)
{
    const NaraPlatform *platform = nara->platform;
    bool has_clock = nara_unix_time_s(nara) != 0;
    bool trusts_ages = has_clock && counting != COUNT_ALL;
    Census census = { 0 };
    uint32_t count = 0;
    uint32_t heard_lately = 0;
    uint32_t ages_s = 0;
    NaraNode node;

    for (size_t i = 0; platform->node_at(platform->context, i, &node); i++) {
        if (nara_was_heard(&node, CENSUS_WINDOW_S, trusts_ages)) {
            count++;
            heard_lately += nara_was_heard(&node, LATELY_S, trusts_ages);
            ages_s += has_clock ? MIN(node.heard_ago_s, CENSUS_WINDOW_S) : AGE_WITHOUT_CLOCK_S;
            census.within[MIN(node.hops_away, HOPS_MAX)]++;
            if (node.hops_away <= HOPS_MAX) {
                census.farthest_hops = MAX(census.farthest_hops, node.hops_away);
            }
        }
    }

    uint32_t crowd = estimate_crowd(count, ages_s);
    if (counting == COUNT_STAYED && crowd == count) {
        crowd = MIN(crowd, FEW_NODES + heard_lately * NODES_PER_NODE_HEARD_LATELY);
    }
    uint32_t nearer = 0;
    for (int hops = 0; count > 0 && hops <= HOPS_MAX; hops++) {
        nearer += census.within[hops];
        census.within[hops] = nearer * crowd / count;
    }
    return census;
}
