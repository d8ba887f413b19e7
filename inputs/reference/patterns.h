/* Regular expressions for what the parsers take, which mean the same in JavaScript and Python. A
 * test holds each against its parser. They do not judge ranges. */
#ifndef INPUTS_REFERENCE_PATTERNS_H
#define INPUTS_REFERENCE_PATTERNS_H

#include "inputs/text/quantity.h"

#define NUMBER_PATTERN "\\s*[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?\\s*"

/* Any of these words, as text_same_word() compares them. */
char *pattern_of_words(const char *const *words, size_t count);
char *pattern_of_number(const char *unit);
char *pattern_of_quantity(Quantity quantity);
/* A latitude or a longitude. */
char *pattern_of_degrees(void);

#endif
