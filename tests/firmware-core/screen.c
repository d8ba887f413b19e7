/* The fake's display fails any test in which a refresh leaves the picture unchanged. */
#include <criterion/criterion.h>

#include "tests/firmware-core/fake_mesh.h"

static FakeNode *fight_once(FakeMesh *mesh, uint32_t screen, bool has_sound)
{
    FakeNode *node = fake_add(mesh, 1);

    fake_set(node, "screen", screen);
    fake_set(node, "sound", has_sound);
    fake_set(node, "number_min", 500);
    fake_set(node, "number_max", 500);
    fake_set(node, "zero_bits", 32); /* So that it makes all 100,000 tries. */
    fake_set(node, "check_give_ups", false);
    fake_boot_settled(node);
    node->shows = 0;
    fake_deliver_move(node, 2, INVITE, "500", 0);
    fake_deliver_move(node, 2, TURN, "500/500/2/", 0);
    fake_run(mesh, HOUR);
    cr_assert_eq(fake_count(node, "result"), 1);
    return node;
}

Test(screen, by_default_a_battle_takes_three_refreshes_and_never_wakes_the_screen)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    const FakeNode *node = fight_once(mesh, 0, true);

    cr_assert_eq(node->shows, 3);
    cr_assert_eq(node->wakes, 0);
    cr_assert(node->buzzer_ms > 0 && node->buzzer_ms <= 300);
}

Test(screen, the_prototypes_habits_wake_it_and_change_it_every_1000_hashes)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    const FakeNode *node = fight_once(mesh, 1, false);

    cr_assert(node->shows >= 100 && node->shows <= 105);
    cr_assert_eq(node->wakes, 1);
    cr_assert_eq(node->buzzer_ms, 0);
}

Test(screen, it_shows_when_the_governor_turns_the_game_off)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *node = fake_add(mesh, 1);

    fake_boot_settled(node);
    node->shows = 0;
    node->radio.transmit_permille = 100;
    fake_run_until(node, "governor");
    cr_assert_eq(node->shows, 1);
}
