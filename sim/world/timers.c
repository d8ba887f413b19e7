#include "sim/world/timers.h"

#include "models/units.h"

#include <glib.h>

#define NODE_BITS 24
#define NOT_SET 0

typedef struct {
    int64_t at_us;
    uint32_t id; /* The kind, above the node. */
} Entry;

/* A binary heap from index 1, whose first entry is at NEVER_US while it is empty. */
typedef struct {
    Entry *entries;
    uint32_t count;
} Heap;

/* Few timers run at once in a flood, but they change all the time. In a heap of their own they do
 * not have to climb past the thousands that wait for hours. */
struct Timers {
    Heap soon;
    Heap later;
    uint32_t *places; /* By node and kind, in whichever heap. */
};

static bool is_before(Entry a, Entry b)
{
    return a.at_us < b.at_us || (a.at_us == b.at_us && a.id < b.id);
}

static uint32_t *place_of(const Timers *timers, uint32_t id)
{
    return &timers->places[(id & ((1U << NODE_BITS) - 1)) * TIMER_KIND_COUNT + (id >> NODE_BITS)];
}

static Heap heap_new(uint32_t node_count)
{
    Heap heap = { g_new(Entry, (size_t)node_count * TIMER_KIND_COUNT + 2), 0 };
    heap.entries[1] = (Entry){ .at_us = NEVER_US };
    return heap;
}

Timers *timers_new(uint32_t node_count)
{
    Timers *timers = g_new(Timers, 1);
    *timers = (Timers){ heap_new(node_count), heap_new(node_count),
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

static void put(Timers *timers, Heap *heap, uint32_t place, Entry entry)
{
    heap->entries[place] = entry;
    *place_of(timers, entry.id) = place;
}

/* Fills the hole at `place` with the entry, moving it up or down to where it belongs. */
static void sift(Timers *timers, Heap *heap, uint32_t place, Entry entry)
{
    for (; place > 1 && is_before(entry, heap->entries[place / 2]); place /= 2) {
        put(timers, heap, place, heap->entries[place / 2]);
    }
    for (uint32_t child; (child = 2 * place) <= heap->count; place = child) {
        child += child < heap->count && is_before(heap->entries[child + 1], heap->entries[child]);
        if (!is_before(heap->entries[child], entry)) {
            break;
        }
        put(timers, heap, place, heap->entries[child]);
    }
    put(timers, heap, place, entry);
}

static void take_out(Timers *timers, Heap *heap, uint32_t place)
{
    *place_of(timers, heap->entries[place].id) = NOT_SET;
    const Entry last = heap->entries[heap->count];
    heap->entries[heap->count--].at_us = NEVER_US;
    if (place <= heap->count) {
        sift(timers, heap, place, last);
    }
}

void timers_set(Timers *timers, TimerKind kind, uint32_t node, int64_t at_us)
{
    const bool is_brief = kind == TIMER_FRAME_END || kind == TIMER_MESH + MESH_TIMER_TRANSMIT;
    Heap *heap = is_brief ? &timers->soon : &timers->later;
    const Entry entry = { at_us, (uint32_t)kind << NODE_BITS | node };
    const uint32_t place = *place_of(timers, entry.id);
    if (at_us < NEVER_US / 2) {
        sift(timers, heap, place == NOT_SET ? ++heap->count : place, entry);
    } else if (place != NOT_SET) {
        take_out(timers, heap, place);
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
    *timer = (Timer){ first.at_us, first.id >> NODE_BITS, first.id & ((1U << NODE_BITS) - 1) };
    return true;
}
