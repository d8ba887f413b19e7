/* What a program outside the core sees of it. The bytes follow docs/protocol.md and nara.proto. */
#include "firmware-core/messages/play.h"

#include <criterion/criterion.h>

Test(messages, a_play_has_protobufs_bytes)
{
    /* Type 25, and one entry: player 5, and 1 << 18 | 150 << 9 | 20 as a varint. */
    const uint8_t expected[] = { 0x08, 25, 0x52, 9, 0x0D, 5, 0, 0, 0, 0x10, 0x94, 0xD8, 0x14 };
    const NaraMove shot = { .vx = -100, .vy = -230, .puzzle_id = 1 };
    const nara_Play play = { .type = nara_Type_SYNC_SHRINE,
                             .entries_count = 1,
                             .entries = { { 5, nara_pack_shot(shot) } } };
    uint8_t bytes[nara_Play_size];

    cr_assert_eq(nara_encode_play(&play, bytes), sizeof expected);
    cr_assert_arr_eq(bytes, expected, sizeof expected);
}

Test(messages, a_puzzle_number_past_a_byte_does_not_wrap_to_a_real_puzzle)
{
    cr_assert_geq(nara_unpack_shot(257U << 18).puzzle_id, NARA_PUZZLE_COUNT);
}

Test(messages, a_sync_brings_a_known_peer_what_it_lacks_and_nothing_else)
{
    const NaraShrine ours = {
        .records = { { .player = 5, .score = 20 }, { .player = 6, .score = 10 } }, .count = 2
    };
    const NaraShrine theirs = { .records = { ours.records[0] }, .count = 1 };
    NaraHoldings peer = { 0 };
    nara_Play question = { .id = 1 };
    nara_Play answer = { .id = 2 };

    nara_write_sync(&theirs, &peer, &question);
    cr_assert_eq(question.entries_count, 0, "nothing is sent before the peer has spoken");

    nara_read_sync(&peer, &question);
    nara_write_sync(&ours, &peer, &answer);
    cr_assert_eq(answer.entries_count, 1);
    cr_assert_eq(answer.entries[0].player, 6);
    cr_assert_neq(answer.digest, question.digest);
}
