#include "firmware-core/puzzle/manager.h"

#include <criterion/criterion.h>

/* A row of puzzle-shots.csv: 81 steps, in which it touches the second prize twice. */
static const NaraMove twice = { .puzzle_id = 1, .vx = -22, .vy = 163 };

static NaraManager at_puzzle(uint8_t id, NaraRule rule)
{
    NaraManager manager;

    nara_manager_init(&manager, rule, 1);
    while (manager.puzzle_id != id) {
        nara_manager_draw(&manager);
    }
    return manager;
}

Test(puzzle_manager, keeps_an_unfinished_shot_then_records_it_and_draws)
{
    NaraManager manager = at_puzzle(1, NARA_RULE_TOUCHES);

    cr_assert_eq(nara_manager_continue(&manager, 50), NARA_MANAGER_IDLE);
    cr_assert_eq(nara_manager_take(&manager, 7, twice, true), NARA_MOVE_TAKEN);
    cr_assert_eq(nara_manager_continue(&manager, 50), NARA_MANAGER_UNFINISHED);
    cr_assert_eq(nara_manager_take(&manager, 8, twice, false), NARA_MOVE_BUSY);
    cr_assert(manager.puzzle_id == 1 && manager.shrine.count == 0);

    cr_assert_eq(nara_manager_continue(&manager, 50), NARA_MANAGER_ENSHRINED);
    const NaraRecord *record = &manager.shrine.records[0];
    cr_expect(record->player == 7 && record->move.vx == -22 && record->move.vy == 163);
    cr_expect_eq(record->score, 30);
    cr_expect_eq(nara_manager_take(&manager, 8, twice, false), NARA_MOVE_STALE);
    cr_expect_eq(nara_manager_continue(&manager, 50), NARA_MANAGER_IDLE);
}

Test(puzzle_manager, a_puzzle_stays_open_until_its_last_move)
{
    NaraManager manager = at_puzzle(1, NARA_RULE_BALLS);

    nara_manager_take(&manager, 7, twice, false);
    cr_expect_eq(nara_manager_continue(&manager, NARA_ITERATION_CAP), NARA_MANAGER_ENSHRINED);
    nara_manager_take(&manager, 7, twice, false);
    cr_expect_eq(nara_manager_continue(&manager, NARA_ITERATION_CAP), NARA_MANAGER_SCORED);
    cr_expect_eq(manager.record.score, 15);
    cr_expect_eq(manager.puzzle_id, 1);
}

Test(puzzle_manager, a_draw_during_the_last_shot_neither_loses_it_nor_draws_twice)
{
    NaraManager manager = at_puzzle(1, NARA_RULE_BALLS);

    nara_manager_take(&manager, 7, twice, true);
    nara_manager_draw(&manager);
    uint8_t drawn = manager.puzzle_id;
    cr_expect_eq(nara_manager_continue(&manager, NARA_ITERATION_CAP), NARA_MANAGER_ENSHRINED);
    cr_expect_eq(manager.puzzle_id, drawn);
}

Test(puzzle_manager, recomputes_a_record_from_elsewhere)
{
    NaraManager manager = at_puzzle(5, NARA_RULE_BALLS);

    cr_assert_eq(nara_manager_review(&manager, 7, twice), NARA_MOVE_TAKEN);
    cr_assert_eq(nara_manager_continue(&manager, NARA_ITERATION_CAP), NARA_MANAGER_ENSHRINED);
    cr_expect_eq(manager.shrine.records[0].score, 15);
    cr_expect_eq(manager.puzzle_id, 5);
}

Test(puzzle_manager, an_illegal_move_changes_nothing)
{
    NaraManager manager = at_puzzle(0, NARA_RULE_BALLS);

    cr_expect_eq(nara_manager_take(&manager, 7, (NaraMove){ .vx = 251 }, true), NARA_MOVE_ILLEGAL);
    cr_expect_eq(nara_manager_take(&manager, 7, (NaraMove){ .puzzle_id = 200 }, true),
                 NARA_MOVE_ILLEGAL);
    cr_expect_eq(nara_manager_continue(&manager, 1), NARA_MANAGER_IDLE);
    cr_expect_eq(manager.puzzle_id, 0);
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
