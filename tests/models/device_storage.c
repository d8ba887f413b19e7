#include "models/device/storage.h"

#include <criterion/criterion.h>

static void expect_slot(const Storage *storage, uint8_t slot, size_t offset, const char *expected)
{
    char text[16] = { 0 };

    cr_expect_eq(storage_read(storage, slot, offset, text, sizeof text - 1), strlen(expected));
    cr_expect_str_eq(text, expected);
}

Test(device_storage, slots_are_appended_to_replaced_and_erased)
{
    g_auto(Storage) storage = { .slot_count = 4, .slot_bytes = 8 };

    expect_slot(&storage, 2, 0, "");
    cr_expect_null(storage.slots, "reading should take no memory");
    cr_expect(storage_write(&storage, 2, 0, "abc", 3));
    cr_expect(storage_write(&storage, 2, 3, "defgh", 5));
    cr_expect(storage_write(&storage, 0, 0, "xy", 2));
    expect_slot(&storage, 2, 1, "bcdefgh");
    expect_slot(&storage, 2, 9, "");
    cr_expect(storage_write(&storage, 2, 0, "z", 1));
    expect_slot(&storage, 2, 0, "z");
    expect_slot(&storage, 0, 0, "xy");
    storage_erase(&storage);
    expect_slot(&storage, 0, 0, "");
    cr_expect(storage_write(&storage, 3, 0, "new", 3));
    expect_slot(&storage, 3, 0, "new");
}

Test(device_storage, a_refused_write_changes_nothing)
{
    g_auto(Storage) storage = { .slot_count = 1, .slot_bytes = 4 };

    cr_expect(storage_write(&storage, 0, 0, "abc", 3));
    cr_expect_not(storage_write(&storage, 0, 3, "de", 2));
    cr_expect_not(storage_write(&storage, 0, 0, "12345", 5));
    cr_expect_not(storage_write(&storage, 0, 1, "x", 1));
    cr_expect_not(storage_write(&storage, 1, 0, "x", 1));
    expect_slot(&storage, 0, 0, "abc");
}
