#include "sim/world/worst_hour.h"

#include "models/units.h"

#include <criterion/criterion.h>

static void add_s(WorstHour *hour, int64_t start_s, int64_t length_s)
{
    worst_hour_add(hour, (Transmission){ start_s * SECOND_US, (start_s + length_s) * SECOND_US });
}

Test(worst_hour, a_frame_counts_as_far_as_it_lies_within_the_hour)
{
    WorstHour hour = { 0 };
    add_s(&hour, 0, 10);
    add_s(&hour, 1000, 5);
    add_s(&hour, 3596, 8); /* The hour from 4 s holds 6 + 5 + 8. */
    add_s(&hour, 9000, 18);
    cr_assert_eq(hour.worst_us, 19 * SECOND_US);
    worst_hour_clear(&hour);
}

Test(worst_hour, a_steady_sender_has_the_same_share_in_every_hour)
{
    WorstHour hour = { 0 };
    for (int64_t start_s = 0; start_s < 86400; start_s += 20) {
        add_s(&hour, start_s, 1);
    }
    cr_assert_eq(hour.worst_us, 180 * SECOND_US);
    worst_hour_clear(&hour);
}
