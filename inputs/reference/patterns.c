#include "inputs/reference/patterns.h"

#include <glib.h>
#include <string.h>

#define SEPARATORS " _-"
#define SIXTIETHS "(?=[0-9])" NUMBER_PATTERN
#define ANGLE NUMBER_PATTERN "([°º]\\s*(" SIXTIETHS "(['′’]\\s*(" SIXTIETHS "([\"″”]\\s*)?)?)?)?)?"
#define HEMISPHERE "[NSEWnsew]"

/* In any case, with `gap` between the letters. */
static void append_word(GString *pattern, const char *word, const char *gap)
{
    for (const char *before = ""; *word; word++) {
        if (g_ascii_isalpha(*word)) {
            g_string_append_printf(pattern, "%s[%c%c]", before, g_ascii_tolower(*word),
                                   g_ascii_toupper(*word));
        } else if (!strchr(SEPARATORS, *word)) {
            g_string_append_printf(pattern, "%s[%c]", before, *word);
        }
        before = gap;
    }
}

static void append_words(GString *pattern, const char *const *words, size_t count, const char *gap)
{
    for (size_t i = 0; i < count; i++) {
        g_string_append(pattern, i ? "|" : "");
        append_word(pattern, words[i], gap);
    }
}

char *pattern_of_words(const char *const *words, size_t count)
{
    GString *pattern = g_string_new(NULL);
    append_words(pattern, words, count, "[" SEPARATORS "]*");
    return g_string_free(pattern, FALSE);
}

char *pattern_of_number(const char *unit)
{
    GString *pattern = g_string_new(NUMBER_PATTERN "(");
    append_word(pattern, unit, "");
    return g_string_free(g_string_append(pattern, ")?"), FALSE);
}

char *pattern_of_quantity(Quantity quantity)
{
    /* What stands before the first unit's words, between two units', and after the last's. */
    static const char *const joints[][3] = {
        [QUANTITY_LENGTH] = { NUMBER_PATTERN "(", "|", ")?" },
        [QUANTITY_DURATION] = { NUMBER_PATTERN "|(?=.)(" NUMBER_PATTERN "(",
                                ")\\s*)?(" NUMBER_PATTERN "(", ")\\s*)?" },
        [QUANTITY_FLAG] = { "", "|", "" },
    };
    GString *pattern = g_string_new(NULL);
    const char *const *words = NULL;
    for (size_t i = 0; *(words = quantity_spellings(quantity, i)); i++) {
        g_string_append(pattern, joints[quantity][i > 0]);
        append_words(pattern, words, g_strv_length((char **)words), "");
    }
    return g_string_free(g_string_append(pattern, joints[quantity][2]), FALSE);
}

char *pattern_of_degrees(void)
{
    return g_strdup("\\s*" HEMISPHERE ANGLE "|" ANGLE "(" HEMISPHERE "\\s*)?");
}
