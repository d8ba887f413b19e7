/* A device's files for a module: numbered slots of bytes, which outlast a reboot. */
#ifndef MODELS_DEVICE_STORAGE_H
#define MODELS_DEVICE_STORAGE_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Set the two limits and leave the rest zero. Memory is taken only for what is written. */
typedef struct {
    uint8_t slot_count;
    size_t slot_bytes;
    GPtrArray *slots; /* Of GByteArray, or NULL until the first write. */
} Storage;

/* Returns the number of bytes read, which is short at the end of the slot. */
size_t storage_read(const Storage *storage, uint8_t slot, size_t offset, void *bytes, size_t count);
/* Offset 0 empties the slot first; any other offset must be the slot's length, and appends.
 * False, with nothing changed, if it is not or if the write is past a limit. */
bool storage_write(Storage *storage, uint8_t slot, size_t offset, const void *bytes, size_t count);
/* Empties every slot and frees its memory. The storage can still be used. */
void storage_erase(Storage *storage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Storage, storage_erase)

#endif
