#include "models/radio/bursts.h"

#include <glib.h>

#define FIRST_CAPACITY 16

Bursts bursts_new(void)
{
    return (Bursts){ .ring = g_new(Burst, FIRST_CAPACITY), .mask = FIRST_CAPACITY - 1 };
}

void bursts_clear(Bursts *bursts)
{
    g_clear_pointer(&bursts->ring, g_free);
}

static void make_room(Bursts *bursts)
{
    if (bursts->oldest == bursts->next ||
        bursts->next - bursts_at(bursts, bursts->oldest)->first_overlap <= bursts->mask) {
        return;
    }
    Bursts full = *bursts;
    bursts->mask = 2 * full.mask + 1;
    bursts->ring = g_new(Burst, bursts->mask + 1);
    for (uint32_t number = full.next - full.mask - 1; number != full.next; number++) {
        *bursts_at(bursts, number) = *bursts_at(&full, number);
    }
    bursts_clear(&full);
}

void bursts_begin(Bursts *bursts, const Burst *burst, Overlaps *overlaps)
{
    make_room(bursts);
    overlaps->own = bursts->next++;
    overlaps->unseen = bursts->oldest;
    overlaps->count = 0;
    Burst *kept = bursts_at(bursts, overlaps->own);
    *kept = *burst;
    kept->first_overlap = bursts->oldest;
}

void bursts_gather(const Bursts *bursts, Overlaps *overlaps)
{
    const Bursts all = *bursts;
    const uint32_t most = overlaps->count + (all.next - overlaps->unseen);
    if (most > overlaps->capacity) {
        overlaps->capacity = 2 * most;
        overlaps->numbers = g_renew(uint32_t, overlaps->numbers, overlaps->capacity);
    }
    const uint32_t own_number = overlaps->own;
    const Burst own = *bursts_at(&all, own_number);
    uint32_t count = overlaps->count;
    for (uint32_t number = overlaps->unseen; number != all.next; number++) {
        const Burst *other = bursts_at(&all, number);
        const double dx_m = other->x_m - own.x_m;
        const double dy_m = other->y_m - own.y_m;
        const double disturbed_m = own.near_radius_m + other->radius_m;
        /* Without a branch, since nobody could predict it. */
        overlaps->numbers[count] = number;
        count += (dx_m * dx_m + dy_m * dy_m <= disturbed_m * disturbed_m) &
                 (other->end_us > own.start_us) & (number != own_number);
    }
    overlaps->count = count;
    overlaps->unseen = all.next;
}

void bursts_end(Bursts *bursts, const Overlaps *overlaps)
{
    bursts_at(bursts, overlaps->own)->is_over = true;
    while (bursts->oldest != bursts->next && bursts_at(bursts, bursts->oldest)->is_over) {
        bursts->oldest++;
    }
}
