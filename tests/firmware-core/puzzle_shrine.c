#include "firmware-core/puzzle/shrine.h"

#include <criterion/criterion.h>
#include <glib.h>

static NaraRecord record_of(uint32_t player, uint8_t puzzle_id, uint16_t score, int16_t vx)
{
    return (NaraRecord){ player, { .vx = vx, .puzzle_id = puzzle_id }, score };
}

static bool add(NaraShrine *shrine, NaraRecord record)
{
    return nara_shrine_add(shrine, &record);
}

static bool are_equal(const NaraShrine *a, const NaraShrine *b)
{
    bool equal = a->count == b->count;

    for (int index = 0; equal && index < a->count; index++) {
        NaraRecord x = a->records[index];
        NaraRecord y = b->records[index];
        equal = x.player == y.player && x.score == y.score && x.move.vx == y.move.vx &&
                x.move.vy == y.move.vy && x.move.puzzle_id == y.move.puzzle_id;
    }
    return equal;
}

Test(puzzle_shrine, ranks_by_score_then_gentleness_then_player)
{
    static const uint32_t ranked[] = { 4, 3, 1, 2, 5 };
    NaraShrine shrine = { 0 };
    const NaraRecord *best;

    add(&shrine, record_of(5, 2, 10, 10));
    add(&shrine, record_of(2, 2, 25, 200));
    add(&shrine, record_of(9, 3, 45, 200));
    add(&shrine, record_of(3, 2, 25, 150));
    add(&shrine, record_of(1, 2, 25, -200));
    add(&shrine, record_of(9, 1, 10, 200));
    add(&shrine, record_of(4, 2, 45, 250));

    cr_assert_eq(nara_shrine_ranking(&shrine, 2, &best), 5);
    for (int rank = 0; rank < 5; rank++) {
        cr_expect_eq(best[rank].player, ranked[rank]);
    }
    cr_expect_eq(nara_shrine_ranking(&shrine, 0, &best), 0);
}

Test(puzzle_shrine, keeps_only_a_players_best_at_each_puzzle)
{
    NaraShrine shrine = { 0 };

    cr_expect_not(add(&shrine, record_of(7, 0, 0, 100)));
    cr_expect_not(add(&shrine, record_of(7, NARA_PUZZLE_COUNT, 45, 100)));
    cr_expect(add(&shrine, record_of(7, 0, 15, 100)));
    cr_expect_not(add(&shrine, record_of(7, 0, 15, 100)));
    cr_expect_not(add(&shrine, record_of(7, 0, 10, 50)));
    cr_expect(add(&shrine, record_of(7, 0, 35, 120)));
    cr_assert_eq(shrine.count, 1);
    cr_expect_eq(shrine.records[0].move.vx, 120);
    cr_expect(add(&shrine, record_of(7, 1, 10, 50)));
    cr_expect_eq(shrine.count, 2);
}

Test(puzzle_shrine, a_crowded_puzzle_fills_it_but_makes_room_for_the_others)
{
    NaraShrine shrine = { 0 };
    const NaraRecord *best;

    for (int id = 0; id < NARA_PUZZLE_COUNT; id++) {
        for (int player = 1; player <= 200; player++) {
            add(&shrine, record_of(player, id, player, 0));
        }
        cr_assert_eq(shrine.count, NARA_SHRINE_RECORDS);
    }
    for (int id = 0; id < NARA_PUZZLE_COUNT; id++) {
        cr_assert_geq(nara_shrine_ranking(&shrine, id, &best), 3);
        cr_expect(best[0].player == 200 && best[1].player == 199 && best[2].player == 198);
    }
}

Test(puzzle_shrine, merging_is_idempotent_and_independent_of_order_even_when_full)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int full_count = 0;

    for (int trial = 0; trial < 1000; trial++) {
        NaraShrine all = { 0 };
        NaraShrine towns[3] = { 0 };
        int puzzles = g_rand_int_range(random, 1, NARA_PUZZLE_COUNT + 1);
        int players = g_rand_int_range(random, 1, 80);
        for (int left = g_rand_int_range(random, 0, 400); left; left--) {
            /* Few values, so that ties are common. */
            NaraRecord record = { .player = g_rand_int_range(random, 0, players) * 50000000U };
            record.move.puzzle_id = g_rand_int_range(random, 0, puzzles);
            record.move.vx = g_rand_int_range(random, -1, 2);
            record.move.vy = g_rand_int_range(random, -1, 2);
            record.score = g_rand_int_range(random, 0, 4);
            add(&all, record);
            add(&towns[g_rand_int_range(random, 0, 3)], record);
        }
        full_count += towns[0].count == NARA_SHRINE_RECORDS;

        NaraShrine forward = towns[0];
        nara_shrine_merge(&forward, &towns[1]);
        nara_shrine_merge(&forward, &towns[2]);
        NaraShrine inner = towns[1];
        NaraShrine backward = towns[2];
        nara_shrine_merge(&inner, &towns[0]);
        nara_shrine_merge(&backward, &inner);

        cr_assert(are_equal(&forward, &all) && are_equal(&backward, &all), "trial %d", trial);
        cr_assert_not(nara_shrine_merge(&forward, &forward) || nara_shrine_merge(&forward, &inner));
        cr_assert(are_equal(&forward, &all));
    }
    cr_expect_gt(full_count, 200);
}
