#include "analysis/counters/blocker.h"

#include <glib.h>

typedef struct {
    uint32_t node;
    uint32_t blocker; /* The first on the way to it, itself included; or the destination. */
} Visit;

typedef struct {
    Visit *visits;
    uint32_t taken;
    uint32_t count;
} Queue;

uint32_t blocker_find(const LinkGraph *graph, uint32_t from, uint32_t to, const uint64_t *passing,
                      const uint64_t *allowed)
{
    g_autofree uint64_t *seen = g_new0(uint64_t, node_set_words(graph->node_count));
    g_autofree Visit *room = g_new(Visit, 2 * (size_t)graph->node_count);
    Queue open = { .visits = room };
    Queue blocked = { .visits = room + graph->node_count };
    open.visits[open.count++] = (Visit){ from, to };
    node_set_add(seen, from);
    while (open.taken < open.count || blocked.taken < blocked.count) {
        Queue *queue = open.taken < open.count ? &open : &blocked;
        const Visit visit = queue->visits[queue->taken++];
        const HearerRow *row = &graph->rows[visit.node];
        for (const Hearers *hearers = row->words; hearers < row->words + row->count; hearers++) {
            const uint64_t fresh = hearers->bits & ~seen[hearers->word];
            seen[hearers->word] |= fresh;
            for (uint64_t bits = fresh & allowed[hearers->word]; bits; bits &= bits - 1) {
                const uint32_t next = node_set_first(hearers->word, bits);
                if (node_set_has(passing, next)) {
                    open.visits[open.count++] = (Visit){ next, visit.blocker };
                } else {
                    blocked.visits[blocked.count++] =
                        (Visit){ next, visit.blocker == to ? next : visit.blocker };
                }
            }
        }
        if (node_set_has(seen, to)) {
            return visit.blocker;
        }
    }
    return to;
}
