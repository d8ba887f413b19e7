#include "models/device/storage.h"

#include <string.h>

static GByteArray *contents_of(const Storage *storage, uint8_t slot)
{
    return g_ptr_array_index(storage->slots, slot);
}

static size_t length_of(const Storage *storage, uint8_t slot)
{
    return storage->slots && slot < storage->slots->len ? contents_of(storage, slot)->len : 0;
}

size_t storage_read(const Storage *storage, uint8_t slot, size_t offset, void *bytes, size_t count)
{
    const size_t length = length_of(storage, slot);

    if (offset >= length || count == 0) {
        return 0;
    }
    count = MIN(count, length - offset);
    memcpy(bytes, contents_of(storage, slot)->data + offset, count);
    return count;
}

bool storage_write(Storage *storage, uint8_t slot, size_t offset, const void *bytes, size_t count)
{
    if (slot >= storage->slot_count || (offset != 0 && offset != length_of(storage, slot)) ||
        count > storage->slot_bytes - offset) {
        return false;
    }
    if (!storage->slots) {
        storage->slots = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    }
    while (storage->slots->len <= slot) {
        g_ptr_array_add(storage->slots, g_byte_array_new());
    }
    g_byte_array_append(g_byte_array_set_size(contents_of(storage, slot), offset), bytes, count);
    return true;
}

void storage_erase(Storage *storage)
{
    g_clear_pointer(&storage->slots, g_ptr_array_unref);
}
