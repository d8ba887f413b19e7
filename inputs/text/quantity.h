/* Numbers, lengths and durations as people type them. Parsing gives NAN for anything else. */
#ifndef INPUTS_TEXT_QUANTITY_H
#define INPUTS_TEXT_QUANTITY_H

#include <stddef.h>

/* `unit` may follow the number. */
double quantity_parse_number(const char *text, const char *unit);
double quantity_parse_length_m(const char *text);
double quantity_parse_duration_us(const char *text);
/* -57.7, 57.7S, S 57.7° or 57°42'00"S. `letters` is "NS" for a latitude, "EW" for a longitude. */
double quantity_parse_degrees(const char *text, const char *letters);
/* 1 for true, yes or on; 0 for false, no or off. */
double quantity_parse_flag(const char *text);

/* ISO 8601, in UTC unless it says otherwise, as seconds since 1970. */
double quantity_parse_time_s(const char *text);

typedef enum { QUANTITY_LENGTH, QUANTITY_DURATION, QUANTITY_FLAG } Quantity;
/* The words for one unit, or one value of a flag, ending with NULL; none past the last. Durations
 * go from the longest unit down. */
const char *const *quantity_spellings(Quantity quantity, size_t index);

/* Short texts that parse to exactly the same value. */
char *quantity_format_number(double number);
char *quantity_format_duration(double duration_us);

#endif
