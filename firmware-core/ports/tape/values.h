/* A tape's values. What the core is told comes from the tape; what it does must match the tape.
 * Numbers are unsigned LEB128, so neither byte order nor padding reaches a recording. */
#ifndef NARA_PORTS_TAPE_VALUES_H
#define NARA_PORTS_TAPE_VALUES_H

#include "tape.h"

uint32_t tape_told(Tape *tape, uint32_t value);
#define TOLD(tape, field) ((field) = tape_told(tape, (uint32_t)(field)))
/* Returns the count, which is at most `capacity`. */
size_t tape_told_bytes(Tape *tape, void *bytes, size_t count, size_t capacity);

void tape_did(Tape *tape, const char *what, uint32_t value);
#define DID(tape, value) tape_did(tape, #value, (uint32_t)(value))
void tape_did_bytes(Tape *tape, const char *what, const void *bytes, size_t count);
/* `text` may be NULL. */
void tape_did_text(Tape *tape, const char *what, const char *text);
void tape_step(Tape *tape, TapeStep step);

/* These two enclose each stretch of the core's own work. */
void tape_enter_core(Tape *tape);
Tape *tape_leave_core(Tape *tape, TapeStep step);

/* callbacks.c: makes tape->platform a stand-in for tape->device. */
void tape_wrap_device(Tape *tape);
NaraPlaysFunc tape_plays;

#endif
