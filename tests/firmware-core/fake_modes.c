#include "tests/firmware-core/fake_modes.h"

#include <criterion/criterion.h>

static void put_varint(GString *bytes, uint32_t value)
{
    for (; value > 0x7f; value >>= 7) {
        g_string_append_c(bytes, (char)(value | 0x80));
    }
    g_string_append_c(bytes, (char)value);
}

static void put_number(GString *bytes, uint32_t field, uint32_t value)
{
    put_varint(bytes, field << 3);
    put_varint(bytes, value);
}

static void put_fixed(GString *bytes, uint32_t field, uint32_t value)
{
    value = GUINT32_TO_LE(value);
    put_varint(bytes, field << 3 | 5);
    g_string_append_len(bytes, (const char *)&value, sizeof value);
}

GBytes *fake_encode_play(FakePlay play)
{
    g_autoptr(GString) entry = g_string_new("");
    GString *bytes = g_string_new("");

    put_fixed(entry, 1, play.player);
    put_number(entry, 2, play.move);
    put_number(bytes, 1, play.type);
    put_fixed(bytes, 9, play.id);
    put_varint(bytes, 10 << 3 | 2);
    put_varint(bytes, entry->len);
    g_string_append_len(bytes, entry->str, (gssize)entry->len);
    put_number(bytes, 11, play.puzzle);
    put_number(bytes, 12, play.open_for_s);
    put_number(bytes, 15, play.points);
    put_number(bytes, 16, play.recovered);
    return g_string_free_to_bytes(bytes);
}

void fake_deliver_play(FakeNode *node, uint32_t from, FakePlay play)
{
    g_autoptr(GBytes) bytes = fake_encode_play(play);

    fake_deliver(node, (NaraPacket){ .from = from,
                                     .to = NARA_BROADCAST,
                                     .payload = g_bytes_get_data(bytes, NULL),
                                     .payload_bytes = g_bytes_get_size(bytes) });
}

uint32_t fake_play_id(const Entry *sent)
{
    uint32_t id;

    cr_assert_eq(sent->payload[2], 9 << 3 | 5);
    memcpy(&id, sent->payload + 3, sizeof id);
    return GUINT32_FROM_LE(id);
}

FakeNode *fake_add_in_mode(FakeMesh *mesh, uint32_t number, NaraMode mode)
{
    FakeNode *node = fake_add(mesh, number);

    node->mode = mode;
    fake_shorten_search(node);
    fake_set(node, "governor", false);
    return node;
}
