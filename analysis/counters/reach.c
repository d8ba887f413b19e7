#include "analysis/counters/reach.h"

#include <string.h>

/* A group is large if it has at least one in this many of all nodes. */
#define LARGE_GROUPS_MAX 64

struct Reachability {
    const LinkGraph *graph;
    const uint64_t *passing;
    const uint64_t *on;
    uint32_t words;
    uint32_t *queue;
    /* By spatial index: one of `kept`, or NULL if it is in no large group. */
    const Reached **groups;
    Reached kept[LARGE_GROUPS_MAX];
    uint32_t kept_count;
    Reached latest;
};

static void add_word(const Reachability *reach, Reached *reached, uint32_t word, uint64_t bits)
{
    const uint64_t fresh = bits & ~reached->nodes[word];
    if (fresh) {
        reached->nodes[word] |= fresh;
        reached->count += node_set_count_word(fresh);
        reached->on_count += node_set_count_word(fresh & reach->on[word]);
    }
}

/* Adds to the empty `reached`. */
static void search(const Reachability *reach, uint32_t sender, Reached *reached)
{
    uint32_t length = 0;
    reach->queue[length++] = sender;
    add_word(reach, reached, sender / 64, 1ULL << sender % 64);
    uint64_t merged_groups = 0;
    for (uint32_t next = 0; next < length; next++) {
        const Reached *group = reach->groups[reach->queue[next]];
        if (group) {
            const uint64_t bit = 1ULL << (group - reach->kept);
            for (uint32_t word = 0; word < reach->words && !(merged_groups & bit); word++) {
                add_word(reach, reached, word, group->nodes[word]);
            }
            merged_groups |= bit;
            continue;
        }
        const HearerRow *row = &reach->graph->rows[reach->queue[next]];
        for (const Hearers *hearers = row->words; hearers < row->words + row->count; hearers++) {
            const uint32_t word = hearers->word;
            for (uint64_t bits = hearers->bits & ~reached->nodes[word] & reach->passing[word]; bits;
                 bits &= bits - 1) {
                reach->queue[length++] = node_set_first(word, bits);
            }
            add_word(reach, reached, word, hearers->bits);
        }
    }
}

/* Lists the group of `first`, takes it out of `ungrouped`, and returns its size. */
static uint32_t gather_group(const LinkGraph *graph, uint32_t first, uint64_t *ungrouped,
                             uint32_t *members)
{
    uint32_t size = 0;
    members[size++] = first;
    node_set_remove(ungrouped, first);
    for (uint32_t next = 0; next < size; next++) {
        const HearerRow *row = &graph->rows[members[next]];
        for (const Hearers *hearers = row->words; hearers < row->words + row->count; hearers++) {
            for (uint64_t bits = hearers->bits & ungrouped[hearers->word]; bits; bits &= bits - 1) {
                const uint32_t spatial_index = node_set_first(hearers->word, bits);
                if (link_graph_has(graph, spatial_index, members[next])) {
                    members[size++] = spatial_index;
                    node_set_remove(ungrouped, spatial_index);
                }
            }
        }
    }
    return size;
}

static void keep_large_groups(Reachability *reach)
{
    const uint32_t count = reach->graph->node_count;
    g_autofree uint64_t *ungrouped = g_memdup2(reach->passing, reach->words * sizeof(uint64_t));
    g_autofree uint32_t *members = g_new(uint32_t, count);
    for (uint32_t spatial_index = 0; spatial_index < count; spatial_index++) {
        const uint32_t size = node_set_has(ungrouped, spatial_index)
                                  ? gather_group(reach->graph, spatial_index, ungrouped, members)
                                  : 0;
        if (size * LARGE_GROUPS_MAX >= count) {
            Reached *kept = &reach->kept[reach->kept_count++];
            kept->nodes = g_new0(uint64_t, reach->words);
            search(reach, spatial_index, kept);
            for (uint32_t i = 0; i < size; i++) {
                reach->groups[members[i]] = kept;
            }
        }
    }
}

Reachability *reach_new(const LinkGraph *graph, const uint64_t *passing, const uint64_t *on)
{
    const uint32_t words = node_set_words(graph->node_count);
    Reachability *reach = g_new(Reachability, 1);
    *reach = (Reachability){ .graph = graph,
                             .passing = passing,
                             .on = on,
                             .words = words,
                             .queue = g_new(uint32_t, graph->node_count),
                             .groups = g_new0(const Reached *, graph->node_count),
                             .latest.nodes = g_new(uint64_t, words) };
    keep_large_groups(reach);
    return reach;
}

void reach_free(Reachability *reach)
{
    for (uint32_t i = 0; i < reach->kept_count; i++) {
        g_free(reach->kept[i].nodes);
    }
    g_free(reach->latest.nodes);
    g_free(reach->queue);
    g_free(reach->groups);
    g_free(reach);
}

const Reached *reach_from(Reachability *reach, uint32_t spatial_index)
{
    if (reach->groups[spatial_index]) {
        return reach->groups[spatial_index];
    }
    memset(reach->latest.nodes, 0, reach->words * sizeof(uint64_t));
    reach->latest.count = reach->latest.on_count = 0;
    search(reach, spatial_index, &reach->latest);
    return &reach->latest;
}
