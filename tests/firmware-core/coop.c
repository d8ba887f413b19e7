#include <criterion/criterion.h>

#include "tests/firmware-core/fake_modes.h"

enum { COOP_ID, COOP_SHARES, COOP_BITS, COOP_COUNTER };

/* Four friends, of whom only the first calls co-ops. Returns when it has called one. */
static FakeNode *call_coop(FakeMesh *mesh)
{
    for (uint32_t number = 1; number <= 4; number++) {
        FakeNode *node = fake_add(mesh, number);
        fake_shorten_search(node);
        fake_set(node, "coop_every", number == 1 ? DAY : 30 * DAY);
    }
    for (guint i = 0; i < 4; i++) {
        fake_boot_settled(mesh->nodes->pdata[i]);
    }
    fake_run(mesh, DAY + HOUR);
    fake_run_until(mesh->nodes->pdata[0], "coop_call sent");
    return mesh->nodes->pdata[0];
}

Test(coop, four_find_the_best_hash_of_the_whole_range_and_all_score)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *leader = call_coop(mesh);
    const Entry end = fake_run_until(leader, "coop_finished");
    g_autofree char *text = g_strdup_printf("%x/1/", end.values[COOP_ID]);

    cr_assert_eq(end.values[COOP_SHARES], 0xF);
    cr_assert_eq(fake_solve(text, end.values[COOP_BITS]), end.values[COOP_COUNTER]);
    cr_assert_gt(fake_solve(text, end.values[COOP_BITS] + 1) - 1, 387);
    fake_run(mesh, 5 * MINUTE);
    for (guint i = 0; i < 4; i++) {
        const Entry award = fake_last(mesh->nodes->pdata[i], "award");
        cr_assert_arr_eq(award.values, ((uint32_t[]){ 2, 2, end.values[COOP_ID] }), 12);
    }
}

Test(coop, vanished_partners_stall_nobody_and_a_false_share_counts_for_nothing)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *leader = call_coop(mesh);
    const Entry call = fake_last(leader, "coop_call sent");
    const uint32_t awards = fake_count(leader, "award");

    mesh->loss = 1;
    for (uint32_t counter = 100; counter < 400; counter += 100) {
        fake_deliver_play(
            leader, 2, (FakePlay){ COOP_SHARE, fake_play_id(&call), .move = 30U << 24 | counter });
    }
    const Entry end = fake_run_until(leader, "coop_finished");
    cr_assert_eq(end.at_ms - call.at_ms, 3 * MINUTE);
    cr_assert_eq(end.values[COOP_SHARES], 1);
    cr_assert_eq(fake_count(leader, "award"), awards);
}

Test(growth, levels_follow_points_and_each_changes_one_gene)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *node = fake_add_players(mesh, 6, false);
    guint index = 0;
    uint32_t level = 0;
    uint32_t dna = 0;

    fake_run(mesh, 4 * DAY);
    for (const Entry *event; (event = fake_next(node, "level", &index)); dna = event->values[1]) {
        cr_assert_eq(event->values[0], ++level);
        cr_assert_str_eq(event->text, level < 4 ? "sprout" : "scout");
        cr_assert(level == 1 || __builtin_popcount(dna ^ event->values[1]) == 1);
    }
    cr_assert_geq(level, 4);
    cr_assert_geq(node->verified_points, 5 * level * (level - 1));
    cr_assert_lt(node->verified_points, 5 * level * (level + 1));
}

Test(growth, two_that_have_often_met_get_the_same_child_with_genes_from_its_parents)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *one = fake_add_players(mesh, 2, false);
    FakeNode *other = mesh->nodes->pdata[1];
    const uint32_t dnas[] = { fake_last(one, "level").values[1],
                              fake_last(other, "level").values[1] };
    const uint32_t child = fake_run_until(one, "offspring").values[0];

    cr_assert_eq(fake_count(one, "result"), 10);
    fake_run(mesh, 3 * DAY);
    cr_assert_eq(fake_count(one, "offspring"), 1);
    cr_assert_eq(fake_last(other, "offspring").values[0], child);
    for (uint32_t gene = 3; gene < 256; gene <<= 2) {
        cr_assert(((child ^ dnas[0]) & gene) == 0 || ((child ^ dnas[1]) & gene) == 0);
    }
}
