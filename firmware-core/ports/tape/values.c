#include "values.h"

#include <string.h>

#define DIGIT_BITS 7
#define MORE_DIGITS 0x80U

uint32_t tape_told(Tape *tape, uint32_t value)
{
    uint32_t result = 0;
    uint8_t byte = MORE_DIGITS;
    for (unsigned shift = 0; (byte & MORE_DIGITS) && shift < 32; shift += DIGIT_BITS) {
        const uint32_t rest = value >> shift;
        byte = tape->exchange(tape->context,
                              (uint8_t)(rest < MORE_DIGITS ? rest : rest | MORE_DIGITS));
        result |= (byte & ~MORE_DIGITS) << shift;
    }
    return result;
}

static void compare(Tape *tape, TapeDifference difference)
{
    if (difference.recorded != difference.found) {
        tape->differ(tape->context, &difference);
    }
}

size_t tape_told_bytes(Tape *tape, void *bytes, size_t count, size_t capacity)
{
    uint8_t *next = bytes;
    TOLD(tape, count);
    if (count > capacity) {
        compare(tape, (TapeDifference){ "room for bytes", TAPE_NO_INDEX, count, capacity, false });
    }
    for (size_t i = 0; i < count; i++) {
        next[i] = tape->exchange(tape->context, next[i]);
    }
    return count;
}

void tape_did(Tape *tape, const char *what, uint32_t value)
{
    compare(tape, (TapeDifference){ what, TAPE_NO_INDEX, tape_told(tape, value), value, false });
}

void tape_did_bytes(Tape *tape, const char *what, const void *bytes, size_t count)
{
    const uint8_t *next = bytes;
    tape_did(tape, "the number of bytes", count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t recorded = tape->exchange(tape->context, next[i]);
        compare(tape, (TapeDifference){ what, i, recorded, next[i], false });
    }
}

void tape_did_text(Tape *tape, const char *what, const char *text)
{
    tape_did_bytes(tape, what, text, text ? strlen(text) + 1 : 0);
}

void tape_step(Tape *tape, TapeStep step)
{
    tape->step = step;
    compare(tape, (TapeDifference){ "the step", TAPE_NO_INDEX, tape_told(tape, step), step, true });
}

const char *tape_step_name(uint32_t step)
{
#define NAME(name) [TAPE_##name] = #name,
    static const char *const names[] = { TAPE_STEPS(NAME) };
    return step < TAPE_STEP_COUNT ? names[step] : "an unknown step";
}

void tape_enter_core(Tape *tape)
{
    if (tape->watch) {
        tape->watch(tape->context, true);
    }
}

Tape *tape_leave_core(Tape *tape, TapeStep step)
{
    if (tape->watch) {
        tape->watch(tape->context, false);
    }
    tape_step(tape, step);
    return tape;
}
