#include "sim/world/timers.h"

#include "models/units.h"

#include <glib.h>

#define NODE_BITS 24
#define NOT_SET 0
#define SOON_US (10 * SECOND_US)

typedef struct {
    int64_t at_us;
    uint32_t id; /* The kind, above the node. */
} Entry;

/* A binary heap from index 1. The entry after the last is at NEVER_US. */
typedef struct {
    Entry *entries;
    uint32_t count;
    uint32_t mark; /* Tells its places from the other heap's. */
} Heap;

#define LATER_MARK (1U << 31)

/* Few timers are due soon, but in a flood or a search they change all the time. In a heap of their
 * own they do not have to climb past the thousands that wait for hours. */
struct Timers {
    Heap soon;
    Heap later;
    int64_t taken_us;
    uint32_t *places; /* By node and kind, with the heap's mark. */
};

static bool is_before(Entry a, Entry b)
{
    return a.at_us - (a.id < b.id) < b.at_us; /* A tie goes to the lower id, without a branch. */
}

static uint32_t node_of(uint32_t id)
{
    return id & ((1U << NODE_BITS) - 1);
}

static uint32_t *place_of(const Timers *timers, uint32_t id)
{
    return &timers->places[node_of(id) * TIMER_KIND_COUNT + (id >> NODE_BITS)];
}

static Heap heap_new(uint32_t node_count, uint32_t mark)
{
    Heap heap = { g_new(Entry, (size_t)node_count * TIMER_KIND_COUNT + 2), 0, mark };
    heap.entries[1] = (Entry){ .at_us = NEVER_US };
    return heap;
}

Timers *timers_new(uint32_t node_count)
{
    Timers *timers = g_new(Timers, 1);
    *timers = (Timers){ heap_new(node_count, 0), heap_new(node_count, LATER_MARK), LONG_AGO_US,
                        g_new0(uint32_t, (size_t)node_count * TIMER_KIND_COUNT) };
    return timers;
}

void timers_free(Timers *timers)
{
    g_free(timers->soon.entries);
    g_free(timers->later.entries);
    g_free(timers->places);
    g_free(timers);
}

static void put(const Timers *timers, Heap heap, uint32_t place, Entry entry)
{
    heap.entries[place] = entry;
    *place_of(timers, entry.id) = place | heap.mark;
}

/* Fills the hole at `place` with the entry. The hole first sinks to the bottom, where most entries
 * belong, which takes no comparison with the entry and so no branch that is hard to predict. */
static void sift(const Timers *timers, Heap heap, uint32_t place, Entry entry)
{
    for (uint32_t child; (child = 2 * place) <= heap.count; place = child) {
        child += is_before(heap.entries[child + 1], heap.entries[child]);
        put(timers, heap, place, heap.entries[child]);
    }
    for (; place > 1 && is_before(entry, heap.entries[place / 2]); place /= 2) {
        put(timers, heap, place, heap.entries[place / 2]);
    }
    put(timers, heap, place, entry);
}

static void take_out(Timers *timers, Heap *heap, uint32_t place)
{
    *place_of(timers, heap->entries[place].id) = NOT_SET;
    const Entry last = heap->entries[heap->count];
    heap->entries[heap->count--].at_us = NEVER_US;
    if (place <= heap->count) {
        sift(timers, *heap, place, last);
    }
}

void timers_set(Timers *timers, TimerKind kind, uint32_t node, int64_t at_us)
{
    const Entry entry = { at_us, (uint32_t)kind << NODE_BITS | node };
    const bool is_stopped = at_us >= NEVER_US / 2;
    Heap *heap = at_us < timers->taken_us + SOON_US ? &timers->soon : &timers->later;
    const uint32_t marked_place = *place_of(timers, entry.id);
    if (marked_place != NOT_SET) {
        Heap *holder = marked_place & LATER_MARK ? &timers->later : &timers->soon;
        if (holder == heap && !is_stopped) {
            sift(timers, *heap, marked_place & ~LATER_MARK, entry);
            return;
        }
        take_out(timers, holder, marked_place & ~LATER_MARK);
    }
    if (!is_stopped) {
        heap->entries[++heap->count + 1] = (Entry){ .at_us = NEVER_US };
        sift(timers, *heap, heap->count, entry);
    }
}

bool timers_take(Timers *timers, int64_t before_us, Timer *timer)
{
    Heap *heap = is_before(timers->soon.entries[1], timers->later.entries[1]) ? &timers->soon
                                                                              : &timers->later;
    const Entry first = heap->entries[1];
    if (first.at_us >= before_us) {
        return false;
    }
    take_out(timers, heap, 1);
    timers->taken_us = first.at_us;
    *timer = (Timer){ first.at_us, first.id >> NODE_BITS, node_of(first.id) };
    return true;
}

int64_t timers_next_us(const Timers *timers)
{
    return MIN(timers->soon.entries[1].at_us, timers->later.entries[1].at_us);
}
