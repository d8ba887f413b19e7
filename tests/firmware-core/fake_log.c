/* Reads what a node has logged. */
#include "tests/firmware-core/fake_mesh.h"

#include <criterion/criterion.h>

const Entry *fake_next(const FakeNode *node, const char *name, guint *index)
{
    while (*index < node->log->len) {
        const Entry *entry = &g_array_index(node->log, Entry, (*index)++);
        if (g_str_equal(entry->name, name)) {
            return entry;
        }
    }
    return NULL;
}

uint32_t fake_count(const FakeNode *node, const char *name)
{
    uint32_t count = 0;

    for (guint index = 0; fake_next(node, name, &index);) {
        count++;
    }
    return count;
}

Entry fake_last(const FakeNode *node, const char *name)
{
    Entry last = { 0 };
    guint index = 0;

    for (const Entry *entry; (entry = fake_next(node, name, &index));) {
        last = *entry;
    }
    cr_assert_not_null(last.name, "no %s", name);
    return last;
}

void fake_assert_payload(Entry sent, const char *expected, size_t bytes)
{
    cr_assert_eq(sent.payload_bytes, bytes);
    cr_assert_arr_eq(sent.payload, expected, bytes);
}
