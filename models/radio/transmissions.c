#include "models/radio/transmissions.h"

#include <glib.h>

#define FIRST_CAPACITY 16

Transmissions transmissions_new(void)
{
    return (Transmissions){ .ring = g_new(Transmission, FIRST_CAPACITY),
                            .mask = FIRST_CAPACITY - 1 };
}

void transmissions_clear(Transmissions *transmissions)
{
    g_clear_pointer(&transmissions->ring, g_free);
}

static void make_room(Transmissions *transmissions)
{
    if (transmissions->oldest == transmissions->next ||
        transmissions->next -
                transmissions_at(transmissions, transmissions->oldest)->first_overlap <=
            transmissions->mask) {
        return;
    }
    Transmissions full = *transmissions;
    transmissions->mask = 2 * full.mask + 1;
    transmissions->ring = g_new(Transmission, transmissions->mask + 1);
    for (uint32_t number = full.next - full.mask - 1; number != full.next; number++) {
        *transmissions_at(transmissions, number) = *transmissions_at(&full, number);
    }
    transmissions_clear(&full);
}

void transmissions_begin(Transmissions *transmissions, const Transmission *transmission,
                         Overlaps *overlaps)
{
    make_room(transmissions);
    overlaps->own = transmissions->next++;
    overlaps->unseen = transmissions->oldest;
    overlaps->count = 0;
    Transmission *kept = transmissions_at(transmissions, overlaps->own);
    *kept = *transmission;
    kept->first_overlap = transmissions->oldest;
}

void transmissions_gather(const Transmissions *transmissions, Overlaps *overlaps)
{
    const Transmissions all = *transmissions;
    const uint32_t most = overlaps->count + (all.next - overlaps->unseen);
    if (most > overlaps->capacity) {
        overlaps->capacity = 2 * most;
        overlaps->numbers = g_renew(uint32_t, overlaps->numbers, overlaps->capacity);
    }
    const uint32_t own_number = overlaps->own;
    const Transmission own = *transmissions_at(&all, own_number);
    uint32_t count = overlaps->count;
    for (uint32_t number = overlaps->unseen; number != all.next; number++) {
        const Transmission *other = transmissions_at(&all, number);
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

void transmissions_end(Transmissions *transmissions, const Overlaps *overlaps)
{
    transmissions_at(transmissions, overlaps->own)->is_over = true;
    while (transmissions->oldest != transmissions->next &&
           transmissions_at(transmissions, transmissions->oldest)->is_over) {
        transmissions->oldest++;
    }
}
