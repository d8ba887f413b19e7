/* Comparing and showing words that people typed. */
#ifndef INPUTS_TEXT_TEXT_H
#define INPUTS_TEXT_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

bool text_same_word_in_full(const char *a, const char *b);

/* Equal but for letter case, spaces, hyphens and underscores: `long-fast` is LONG_FAST. */
static inline bool text_same_word(const char *a, const char *b)
{
    /* Loading a large mesh compares millions of keys, and most differ in their first letters. */
    return (*a == *b || *a < 'a' || *b < 'a') && text_same_word_in_full(a, b);
}

/* For a GHashTable whose keys compare in that way. */
guint text_word_hash(const void *word);
gboolean text_word_equal(const void *a, const void *b);
/* Equal for two words exactly when text_same_word() holds. */
char *text_fold_word(const char *word);
/* Equal for two names of nodes that differ only in letter case, or in how an accent is saved. */
char *text_fold_name(const char *name);

/* The length of the UTF-8 byte-order mark that begins `text`, or 0. */
size_t text_mark_bytes(const char *text);

/* Takes out what a capture of a terminal adds: colour and other escape codes, and the first and
 * last line that `script` writes. Every line keeps its number. */
void text_remove_terminal_codes(GString *text);

/* Valid UTF-8 with control characters escaped, so that it is safe on a terminal. */
char *text_printable(const char *text);
char *text_printable_vprintf(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);
/* The same, and cut short to suit as the name of a node or scenario. */
char *text_as_name(const char *text);

/* The one of `words` that `word` is most likely a slip for, or NULL if none is close. */
const char *text_nearest(const char *word, const GPtrArray *words);
/* "a, b or c". A long list is cut short. */
char *text_alternatives(const GPtrArray *words);
/* "did you mean b?", or else "expected a, b or c". */
char *text_remedy(const char *word, const GPtrArray *words);

/* As one word for a shell; quoted only if need be. */
char *text_shell_word(const char *word);
/* Simulated time as "1:02:03.456"; the hours go on past 24. */
char *text_clock(int64_t time_us);

#endif
