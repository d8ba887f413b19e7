#include "firmware-core/puzzle/manager.h"

#include <criterion/criterion.h>

/* A row of puzzle-shots.csv: 81 steps, in which it touches the second prize twice. */
static const NaraMove twice = { .puzzle_id = 1, .vx = -22, .vy = 163 };

Test(puzzle_manager, keeps_an_unfinished_shot_through_a_draw_and_then_records_it)
{
    NaraManager manager;

    nara_manager_init(&manager, NARA_RULE_TOUCHES, 1);
    cr_assert_eq(nara_manager_continue(&manager, 50), NARA_MANAGER_IDLE);
    cr_assert(nara_manager_take(&manager, 7, twice));
    cr_assert_eq(nara_manager_continue(&manager, 50), NARA_MANAGER_UNFINISHED);
    cr_assert_not(nara_manager_take(&manager, 8, twice));
    cr_assert_eq(manager.shrine.count, 0);

    const uint8_t before = manager.puzzle_id;
    nara_manager_draw(&manager);
    cr_expect_neq(manager.puzzle_id, before);

    cr_assert_eq(nara_manager_continue(&manager, 50), NARA_MANAGER_ENSHRINED);
    const NaraRecord *record = &manager.shrine.records[0];
    cr_expect(record->player == 7 && record->move.vx == -22 && record->move.vy == 163);
    cr_expect_eq(record->score, 30);
    cr_expect_eq(nara_manager_continue(&manager, 50), NARA_MANAGER_IDLE);
}

Test(puzzle_manager, a_repeated_shot_is_scored_but_not_enshrined_again)
{
    NaraManager manager;

    nara_manager_init(&manager, NARA_RULE_BALLS, 1);
    nara_manager_take(&manager, 7, twice);
    cr_expect_eq(nara_manager_continue(&manager, 81), NARA_MANAGER_ENSHRINED);
    nara_manager_take(&manager, 7, twice);
    cr_expect_eq(nara_manager_continue(&manager, 81), NARA_MANAGER_SCORED);
    cr_expect_eq(manager.record.score, 15);
}

Test(puzzle_manager, an_illegal_move_changes_nothing)
{
    NaraManager manager;

    nara_manager_init(&manager, NARA_RULE_BALLS, 1);
    cr_expect_not(nara_manager_take(&manager, 7, (NaraMove){ .vx = 251 }));
    cr_expect_not(nara_manager_take(&manager, 7, (NaraMove){ .puzzle_id = 200 }));
    cr_expect_eq(nara_manager_continue(&manager, 1), NARA_MANAGER_IDLE);
}

Test(puzzle_inventory, draws_are_even_and_never_repeat)
{
    int firsts[NARA_PUZZLE_COUNT] = { 0 };
    int laters[NARA_PUZZLE_COUNT] = { 0 };
    uint32_t seed = 0;
    uint8_t id = 0;
    int repeats = 0;

    for (uint32_t draw = 0; draw < 1000 * NARA_PUZZLE_COUNT; draw++) {
        uint8_t previous = id;
        firsts[nara_inventory_draw(&(uint32_t){ draw }, NARA_PUZZLE_COUNT)]++;
        id = nara_inventory_draw(&seed, previous);
        laters[id]++;
        repeats += id == previous;
    }
    cr_expect_eq(repeats, 0);
    for (id = 0; id < NARA_PUZZLE_COUNT; id++) {
        /* Four standard deviations of a binomial count. */
        cr_expect(abs(firsts[id] - 1000) < 125 && abs(laters[id] - 1000) < 125, "puzzle %d", id);
    }
}
