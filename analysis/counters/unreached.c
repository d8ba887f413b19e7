#include "analysis/counters/unreached.h"

#include "analysis/counters/blocker.h"
#include "analysis/counters/reach.h"
#include "models/mesh/message.h"
#include "models/units.h"

#include <string.h>

/* However many nodes go off and on, the paths are worked out anew only this often. */
#define PATHS_KEPT_US SECOND_US
#define NO_INDEX UINT32_MAX

/* Through which nodes a path may go. Each allows more than the one before. */
typedef enum { VIA_RELAYS_ON, VIA_RELAYS, VIA_ANY, VIA_COUNT } Via;

/* A node from which the flood is carried on. Those with the same hops and cause form a list. */
typedef struct {
    uint32_t next; /* A spatial index, or NO_INDEX. */
    uint32_t stop; /* The node at which the flood really stopped; RECORD_NO_NODE if it sent. */
} Front;

struct Unreached {
    LinkGraph *graph;
    uint32_t words;
    bool *is_on; /* By node, now. */
    bool have_links_changed;
    bool has_power_changed;

    /* As things stood at `paths_us`. */
    int64_t paths_us;
    uint64_t *on;
    uint64_t *passing[VIA_COUNT];
    Reachability *reaches[VIA_COUNT]; /* NULL where it would be the same as the one before. */

    /* Of the message at hand. */
    const Reached *reached[VIA_COUNT];
    uint32_t origin;
    uint64_t *settled; /* Touched, or given a cause. */
    uint32_t *settled_words;
    uint32_t settled_word_count;
    Front *fronts;                                  /* By spatial index. */
    uint32_t causes[MESH_HOPS_MAX + 1];             /* By hops: a bit for each list in use. */
    uint32_t firsts[MESH_HOPS_MAX + 1][LOSS_COUNT]; /* Of those lists. */
};

_Static_assert(LOSS_COUNT <= 32, "each cause needs a bit");

Unreached *unreached_new(const Scenario *scenario)
{
    const uint32_t count = scenario->node_count;
    const uint32_t words = node_set_words(count);
    Unreached *unreached = g_new(Unreached, 1);
    *unreached = (Unreached){ .graph = link_graph_new(count),
                              .words = words,
                              .is_on = g_new(bool, count),
                              .have_links_changed = true,
                              .on = g_new(uint64_t, words),
                              .settled = g_new0(uint64_t, words),
                              .settled_words = g_new(uint32_t, words),
                              .fronts = g_new(Front, count) };
    for (Via via = 0; via < VIA_COUNT; via++) {
        unreached->passing[via] = g_new(uint64_t, words);
    }
    for (uint32_t node = 0; node < count; node++) {
        unreached->is_on[node] = scenario->nodes[node].group->starts_on;
    }
    return unreached;
}

void unreached_free(Unreached *unreached)
{
    for (Via via = 0; via < VIA_COUNT; via++) {
        g_clear_pointer(&unreached->reaches[via], reach_free);
        g_free(unreached->passing[via]);
    }
    link_graph_free(unreached->graph);
    g_free(unreached->is_on);
    g_free(unreached->on);
    g_free(unreached->settled);
    g_free(unreached->settled_words);
    g_free(unreached->fronts);
    g_free(unreached);
}

void unreached_take(Unreached *unreached, const Record *record)
{
    if (record->type == RECORD_LINKS) {
        link_graph_take(unreached->graph, record);
        unreached->have_links_changed = true;
    } else if (record->state.state == STATE_ON || record->state.state == STATE_OFF ||
               record->state.state == STATE_BATTERY_EMPTY) {
        unreached->is_on[record->node] = record->state.state == STATE_ON;
        unreached->has_power_changed = true;
    }
}

static void find_paths(Unreached *unreached, int64_t now_us)
{
    const LinkGraph *graph = unreached->graph;
    const size_t set_bytes = unreached->words * sizeof(uint64_t);
    uint64_t *const *passing = unreached->passing;
    memset(unreached->on, 0, set_bytes);
    memset(passing[VIA_ANY], 0, set_bytes);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        node_set_add(passing[VIA_ANY], node);
        if (unreached->is_on[node]) {
            node_set_add(unreached->on, graph->spatial_indexes[node]);
        }
    }
    for (uint32_t word = 0; word < unreached->words; word++) {
        passing[VIA_RELAYS][word] = graph->relays[word];
        passing[VIA_RELAYS_ON][word] = graph->relays[word] & unreached->on[word];
    }
    for (Via via = 0; via < VIA_COUNT; via++) {
        g_clear_pointer(&unreached->reaches[via], reach_free);
        if (via == 0 || memcmp(passing[via], passing[via - 1], set_bytes) != 0) {
            unreached->reaches[via] = reach_new(graph, passing[via], unreached->on);
        }
    }
    unreached->paths_us = now_us;
    unreached->have_links_changed = unreached->has_power_changed = false;
}

static inline void settle(Unreached *unreached, uint32_t word, uint64_t bits)
{
    if (!unreached->settled[word]) {
        unreached->settled_words[unreached->settled_word_count++] = word;
    }
    unreached->settled[word] |= bits;
}

void unreached_begin(Unreached *unreached, int64_t now_us, uint32_t origin, const uint32_t *touched,
                     uint32_t touched_count)
{
    if (unreached->have_links_changed ||
        (unreached->has_power_changed && now_us >= unreached->paths_us + PATHS_KEPT_US)) {
        find_paths(unreached, now_us);
    }
    const uint32_t *spatial_indexes = unreached->graph->spatial_indexes;
    unreached->origin = origin;
    for (Via via = 0; via < VIA_COUNT; via++) {
        unreached->reached[via] = unreached->reaches[via]
                                      ? reach_from(unreached->reaches[via], spatial_indexes[origin])
                                      : unreached->reached[via - 1];
    }
    memset(unreached->causes, 0, sizeof unreached->causes);
    while (unreached->settled_word_count > 0) {
        unreached->settled[unreached->settled_words[--unreached->settled_word_count]] = 0;
    }
    for (uint32_t i = 0; i < touched_count; i++) {
        settle(unreached, spatial_indexes[touched[i]] / 64,
               1ULL << spatial_indexes[touched[i]] % 64);
    }
}

static inline void add_front(Unreached *unreached, uint32_t spatial_index, int hops_left, Loss loss,
                             uint32_t stop)
{
    uint32_t *first = &unreached->firsts[hops_left][loss];
    unreached->fronts[spatial_index] =
        (Front){ unreached->causes[hops_left] >> loss & 1 ? *first : NO_INDEX, stop };
    unreached->causes[hops_left] |= 1U << loss;
    *first = spatial_index;
}

void unreached_add_stop(Unreached *unreached, uint32_t node, uint8_t hops_left, Loss loss)
{
    const uint32_t spatial_index = unreached->graph->spatial_indexes[node];
    if (node == unreached->origin || node_set_has(unreached->graph->relays, spatial_index)) {
        add_front(unreached, spatial_index, hops_left, loss, node);
    }
}

void unreached_add_frame(Unreached *unreached, uint32_t node, uint8_t hops_left)
{
    add_front(unreached, unreached->graph->spatial_indexes[node], hops_left, LOSS_WEAK_SIGNAL,
              RECORD_NO_NODE);
}

static uint32_t place_of_loss(const Unreached *unreached, uint32_t front_index,
                              uint32_t hearer_index)
{
    const uint32_t stop = unreached->fronts[front_index].stop;
    return stop == RECORD_NO_NODE ? unreached->graph->nodes[hearer_index] : stop;
}

/* One hop on from the front at `spatial_index`. Adds the nodes that this reaches to `missed`. */
static inline void advance(Unreached *unreached, uint32_t spatial_index, int hops_left, Loss loss,
                           uint32_t missed[LOSS_COUNT])
{
    const HearerRow *row = &unreached->graph->rows[spatial_index];
    for (const Hearers *hearers = row->words; hearers < row->words + row->count; hearers++) {
        const uint32_t word = hearers->word;
        const uint64_t fresh = hearers->bits & ~unreached->settled[word];
        if (!fresh) {
            continue;
        }
        settle(unreached, word, fresh);
        const uint64_t off = fresh & ~unreached->on[word];
        missed[loss] += node_set_count_word(fresh & ~off);
        missed[LOSS_NODE_OFF] += off ? node_set_count_word(off) : 0;
        const uint64_t relays = hops_left > 0 ? fresh & unreached->passing[VIA_RELAYS_ON][word] : 0;
        for (uint64_t bits = relays; bits; bits &= bits - 1) {
            const uint32_t next = node_set_first(word, bits);
            add_front(unreached, next, hops_left - 1, loss,
                      place_of_loss(unreached, spatial_index, next));
        }
    }
}

/* Those with the most hops left go first, and among them the first cause in the order of Loss.
 * If it comes to `target`, it ends there, sets `at` and returns the cause. */
static Loss carry_on(Unreached *unreached, uint32_t missed[LOSS_COUNT], uint32_t target,
                     uint32_t *at)
{
    for (int hops_left = MESH_HOPS_MAX; hops_left >= 0; hops_left--) {
        for (uint32_t causes = unreached->causes[hops_left]; causes; causes &= causes - 1) {
            const Loss loss = __builtin_ctz(causes);
            for (uint32_t spatial_index = unreached->firsts[hops_left][loss];
                 spatial_index != NO_INDEX; spatial_index = unreached->fronts[spatial_index].next) {
                advance(unreached, spatial_index, hops_left, loss, missed);
                if (target != NO_INDEX && node_set_has(unreached->settled, target)) {
                    *at = place_of_loss(unreached, spatial_index, target);
                    return loss;
                }
            }
        }
    }
    return LOSS_NONE;
}

void unreached_count(Unreached *unreached, uint32_t missed[LOSS_COUNT])
{
    carry_on(unreached, missed, NO_INDEX, NULL);
    const Reached *const *reached = unreached->reached;
    uint32_t beyond_hops = reached[VIA_RELAYS_ON]->on_count;
    uint32_t via_relays = reached[VIA_RELAYS]->count;
    uint32_t via_any = reached[VIA_ANY]->count;
    uint32_t all = unreached->graph->node_count;
    for (uint32_t i = 0; i < unreached->settled_word_count; i++) {
        const uint32_t word = unreached->settled_words[i];
        const uint64_t settled = unreached->settled[word];
        beyond_hops -= node_set_count_word(settled & reached[VIA_RELAYS_ON]->nodes[word] &
                                           unreached->on[word]);
        via_relays -= node_set_count_word(settled & reached[VIA_RELAYS]->nodes[word]);
        via_any -= node_set_count_word(settled & reached[VIA_ANY]->nodes[word]);
        all -= node_set_count_word(settled);
    }
    missed[LOSS_HOP_LIMIT] += beyond_hops;
    missed[LOSS_NODE_OFF] += via_relays - beyond_hops;
    missed[LOSS_NOT_RELAYED] += via_any - via_relays;
    missed[LOSS_OUT_OF_RANGE] += all - via_any;
}

/* The node that keeps a path which `via` allows from being one that the stricter way allows. */
static uint32_t find_blocker(const Unreached *unreached, uint32_t target, Via via)
{
    const LinkGraph *graph = unreached->graph;
    return graph->nodes[blocker_find(graph, graph->spatial_indexes[unreached->origin], target,
                                     unreached->passing[via - 1], unreached->passing[via])];
}

Loss unreached_why(Unreached *unreached, uint32_t node, uint32_t *at)
{
    const uint32_t spatial_index = unreached->graph->spatial_indexes[node];
    const bool is_on = node_set_has(unreached->on, spatial_index);
    uint32_t others[LOSS_COUNT] = { 0 };
    const Loss loss = carry_on(unreached, others, spatial_index, at);
    if (loss && is_on) {
        return loss;
    }
    *at = node;
    if (is_on && node_set_has(unreached->reached[VIA_RELAYS_ON]->nodes, spatial_index)) {
        return LOSS_HOP_LIMIT;
    }
    if (loss || node_set_has(unreached->reached[VIA_RELAYS]->nodes, spatial_index)) {
        *at = is_on ? find_blocker(unreached, spatial_index, VIA_RELAYS) : node;
        return LOSS_NODE_OFF;
    }
    if (node_set_has(unreached->reached[VIA_ANY]->nodes, spatial_index)) {
        *at = find_blocker(unreached, spatial_index, VIA_ANY);
        return LOSS_NOT_RELAYED;
    }
    return LOSS_OUT_OF_RANGE;
}
