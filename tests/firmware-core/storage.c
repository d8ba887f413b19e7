#include <criterion/criterion.h>

#include "tests/firmware-core/fake_mesh.h"

/* Each of its invites finds a new node, and so saves one more point. */
static FakeNode *add_finder(FakeMesh *mesh)
{
    FakeNode *node = fake_add(mesh, 1);

    node->platform.show = NULL;
    fake_set(node, "governor", false);
    fake_know(node, 100, 3, 0);
    fake_boot(node);
    return node;
}

Test(storage, a_power_cut_at_any_byte_leaves_the_old_state_or_the_new)
{
    for (size_t cut = 0, length = 0; cut <= length; cut++) {
        g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
        FakeNode *node = add_finder(mesh);

        fake_run_until(node, "invite_sent");
        fake_run_until(node, "invite_sent");
        length = node->slots[0]->len;
        node->cut_write_at = cut;
        fake_run_until(node, "invite_sent");
        fake_boot(node);
        cr_assert_eq(node->verified_points, cut < length ? 2 : 3, "cut at %zu", cut);
    }
}

Test(storage, writes_that_keep_failing_never_touch_the_last_good_copy)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *node = add_finder(mesh);

    fake_run_until(node, "invite_sent");
    node->cut_write_at = 100;
    fake_run(mesh, DAY);
    cr_assert_gt(fake_count(node, "save_failed"), 2);

    fake_boot(node);
    cr_assert_eq(node->verified_points, 1);
}

Test(storage, a_flipped_bit_anywhere_is_noticed)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *node = add_finder(mesh);

    fake_run_until(node, "invite_sent");
    fake_run_until(node, "invite_sent");
    GByteArray *newest = node->slots[0];
    for (guint byte = 0; byte < newest->len; byte++) {
        newest->data[byte] ^= 1 << byte % 8;
        fake_boot(node);
        cr_assert_eq(node->verified_points, 1, "byte %u", byte);
        newest->data[byte] ^= 1 << byte % 8;
    }
    fake_boot(node);
    cr_assert_eq(node->verified_points, 2);
}

Test(storage, a_result_is_saved_at_once)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *node = fake_add_players(mesh, 2, true);

    fake_run_until(node, "result");
    fake_run(mesh, 1);
    uint32_t points = node->verified_points;
    fake_boot(node);
    cr_assert_eq(node->verified_points, points);
}

Test(storage, the_busiest_day_writes_little_more_than_its_invites_need)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *node = fake_add_players(mesh, 2, false);

    fake_set(node, "reinvite_after", MINUTE);
    fake_set(mesh->nodes->pdata[1], "reinvite_after", MINUTE);
    fake_run(mesh, DAY);
    cr_assert_gt(fake_count(node, "result"), 250);
    cr_assert_leq(node->writes, 144 + 10);
}

/* Version 2, word by word as docs/protocol.md gives it. Saved pets depend on this layout. */
Test(storage, a_state_of_the_released_format_opens_whole)
{
    enum {
        VERSION = 1,
        SEQUENCE,
        CLOCK,
        VERIFIED = 6,
        RECOVERED,
        COUNT = 11,
        TABLE = 16,
        LEDGER = 716
    };
    uint32_t words[4064 / 4] = {
        [VERSION] = 2,
        [SEQUENCE] = 41,
        [CLOCK] = 1000,
        [VERIFIED] = 77,
        [RECOVERED] = 12,
        [COUNT] = 1,
        [TABLE] = 100,
        1700000000,
        1700000001,
        3 | 4 << 16,
        5, /* 3 losses, 4 wins and 5 draws. */
        [LEDGER] = 101,
        1000 + 86400,
    };
    words[0] = sizeof words;
    for (size_t i = 1; i < G_N_ELEMENTS(words); i++) {
        const uint32_t product = (words[0] ^ words[i]) * 0x9E3779B1U;
        words[0] = product ^ product >> 15;
    }
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    FakeNode *node = add_finder(mesh);
    g_byte_array_append(node->slots[1], (const uint8_t *)words, sizeof words);
    fake_boot(node);

    cr_assert_eq(fake_last(node, "state_loaded").values[0], 41);
    cr_assert(node->verified_points == 77 && node->recovered_points == 12);
    fake_deliver(node,
                 (NaraPacket){ 100, NARA_BROADCAST, (const uint8_t *)"\x1a", .payload_bytes = 2 });
    fake_assert_payload(
        fake_run_until(node, "hello_answer sent"),
        "\x1a\x12\x08\x80\xe2\xcf\xaa\x06\x10\x81\xe2\xcf\xaa\x06\x18\x04\x20\x03\x28\x05", 20);
    fake_run(mesh, 23 * HOUR);
    cr_assert_eq(fake_count(node, "invite sent"), 2, "101 is in the ledger");
}
