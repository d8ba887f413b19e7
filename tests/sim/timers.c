#include "sim/world/timers.h"

#include "models/random.h"
#include "models/units.h"

#include <criterion/criterion.h>

enum { NODES = 20 };

Test(timers, a_tie_goes_by_kind_and_then_by_node_and_a_later_setting_replaces_an_earlier)
{
    Timers *timers = timers_new(NODES);
    timers_set(timers, TIMER_WRITING, 0, 5);
    timers_set(timers, TIMER_FRAME_END, 9, 5);
    timers_set(timers, TIMER_FRAME_END, 3, 5);
    timers_set(timers, TIMER_BATTERY, 1, 4);
    timers_set(timers, TIMER_BATTERY, 1, NEVER_US);
    Timer timer;
    cr_assert_not(timers_take(timers, 5, &timer));
    static const uint32_t order[] = { 3, 9, 0 };
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        cr_assert(timers_take(timers, 6, &timer));
        cr_assert_eq(timer.node, order[i]);
    }
    cr_assert_eq(timers_next_us(timers), NEVER_US);
    timers_free(timers);
}

static Timer earliest(int64_t due_us[TIMER_KIND_COUNT][NODES])
{
    Timer first = { .at_us = NEVER_US };
    for (TimerKind kind = 0; kind < TIMER_KIND_COUNT; kind++) {
        for (uint32_t node = 0; node < NODES; node++) {
            first = due_us[kind][node] < first.at_us ? (Timer){ due_us[kind][node], kind, node }
                                                     : first;
        }
    }
    return first;
}

Test(timers, they_fire_as_a_search_of_a_plain_table_would_have_them)
{
    /* Ties, moments, and delays on both sides of the line between the two heaps. */
    static const int64_t spans_us[] = { 2, 1000, 20 * SECOND_US, HOUR_US };
    int64_t due_us[TIMER_KIND_COUNT][NODES];
    for (size_t i = 0; i < (size_t)TIMER_KIND_COUNT * NODES; i++) {
        due_us[i / NODES][i % NODES] = NEVER_US;
    }
    Timers *timers = timers_new(NODES);
    Random random = random_stream(1, 0, "timers");
    int64_t now_us = -HOUR_US;
    int fired = 0;
    for (int step = 0; step < 50000; step++) {
        const Timer expected = earliest(due_us);
        cr_assert_eq(timers_next_us(timers), expected.at_us);
        if (random_below(&random, 3) == 0 && expected.at_us < NEVER_US) {
            Timer timer;
            cr_assert(timers_take(timers, NEVER_US, &timer));
            cr_assert(timer.at_us == expected.at_us && timer.kind == expected.kind &&
                          timer.node == expected.node,
                      "step %d", step);
            now_us = timer.at_us;
            due_us[timer.kind][timer.node] = NEVER_US;
            fired++;
            continue;
        }
        const TimerKind kind = random_below(&random, TIMER_KIND_COUNT);
        const uint32_t node = random_below(&random, NODES);
        const uint32_t span = random_below(&random, 5);
        due_us[kind][node] =
            span == 4 ? NEVER_US
                      : now_us + (int64_t)(random_unit(&random) * (double)spans_us[span]);
        timers_set(timers, kind, node, due_us[kind][node]);
    }
    cr_assert_gt(fired, 10000);
    timers_free(timers);
}
