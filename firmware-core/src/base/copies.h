/* Keeps a record in two slots, written in turn, so that a power cut spoils only the older copy. */
#ifndef NARA_COPIES_H
#define NARA_COPIES_H

#include "state.h"

/* The first slot of each record. */
enum { SLOT_PLAYER = 0, SLOT_KEEPER = 2, SLOT_CHOICES = 4 };

typedef struct {
    uint8_t first_slot;
    uint32_t version;
    Seal *record; /* Its start. It is stored as it is, and is a whole number of words. */
    size_t record_bytes;
} Copies;

/* Reads the newest whole copy. False, with junk in the record, if there is none. */
bool nara_copies_read(const NaraPlatform *platform, const Copies *copies);
/* Seals the record, which holds the sequence number that was last read or written, or 0. */
bool nara_copies_write(const NaraPlatform *platform, const Copies *copies);

#endif
