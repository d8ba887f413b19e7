#include "inputs/text/text.h"

#include <string.h>

#define CASE_BIT ('a' - 'A')
#define WORD_MAX 64
#define NAME_CHARACTERS 100
#define ALTERNATIVES_MAX 48

static const char *skip_separators(const char *text)
{
    while (*text == ' ' || *text == '-' || *text == '_') {
        text++;
    }
    return text;
}

bool text_same_word_in_full(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = skip_separators(a);
        b = skip_separators(b);
        if (!*a || (*a != *b && !(g_ascii_isalpha(*a) && (*a ^ *b) == CASE_BIT))) {
            return !*a && !*b;
        }
    }
}

guint text_word_hash(const void *word)
{
    guint hash = 0;
    for (const char *at = word; *(at = skip_separators(at)); at++) {
        hash = 33 * hash + (*at | CASE_BIT);
    }
    return hash;
}

gboolean text_word_equal(const void *a, const void *b)
{
    return text_same_word(a, b);
}

char *text_fold_word(const char *word)
{
    char *folded = g_malloc0(strlen(word) + 1);
    for (char *end = folded; *(word = skip_separators(word)); word++) {
        *end++ = g_ascii_tolower(*word);
    }
    return folded;
}

char *text_fold_name(const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
}

size_t text_mark_bytes(const char *text)
{
    return g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
}

void text_remove_terminal_codes(GString *text)
{
    if (!strchr(text->str, '\033') && !g_str_has_prefix(text->str, "Script started on ")) {
        return;
    }
    /* ECMA-48's sequences. A title stops at a table's bar, since a node's name may begin one. */
    g_autoptr(GRegex) codes = g_regex_new("\\e\\[[0-?]*[ -/]*[@-~]"
                                          "|\\e\\]((?!│)[^\\a\\e\\r\\n]){0,500}(\\a|\\e\\\\)"
                                          "|\\e[ -/]*[0-~]"
                                          "|^Script (started|done) on [^\\r\\n]*",
                                          G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(codes, text->str, -1, 0, "", 0, NULL);
    if (plain) {
        g_string_erase(text, 0, (gssize)strlen(text->str));
        g_string_prepend(text, plain);
    }
}

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        const GUnicodeType type = g_unichar_type(character);
        const bool reorders_text = (character >= 0x202A && character <= 0x202E) ||
                                   (character >= 0x2066 && character <= 0x2069);
        if (reorders_text || type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
            type == G_UNICODE_PARAGRAPH_SEPARATOR) {
            g_string_append_printf(printable, "\\x%02x", character);
        } else {
            g_string_append_unichar(printable, character);
        }
    }
    return g_string_free(printable, FALSE);
}

char *text_printable_vprintf(const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return text_printable(text);
}

char *text_as_name(const char *text)
{
    g_autofree char *printable = text_printable(text);
    return g_utf8_substring(printable, 0, MIN(g_utf8_strlen(printable, -1), NAME_CHARACTERS));
}

/* Insertions, deletions, replacements and swaps of neighbours, over the first WORD_MAX bytes. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t a_length = strnlen(a, WORD_MAX);
    const size_t b_length = strnlen(b, WORD_MAX);
    unsigned char edits[WORD_MAX + 1][WORD_MAX + 1] = { 0 };
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t least = i + j;
            if (i > 0 && j > 0) {
                least = MIN(edits[i - 1][j], edits[i][j - 1]) + 1U;
                least = MIN(least, (size_t)edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                least = MIN(least, edits[i - 2][j - 2] + 1U);
            }
            edits[i][j] = least;
        }
    }
    return edits[a_length][b_length];
}

const char *text_nearest(const char *word, const GPtrArray *words)
{
    g_autofree char *typed = text_fold_word(word);
    const size_t length = strlen(typed);
    const size_t edits_allowed = MIN((length + 1) / 3, 3);
    const char *nearest = NULL;
    size_t least = edits_allowed + 1;
    for (guint i = 0; i < words->len; i++) {
        g_autofree char *known = text_fold_word(words->pdata[i]);
        size_t edits = edit_distance(typed, known);
        /* A unit left off or added, as in `shadowing` or `height_m`. */
        if (MIN(length, strlen(known)) >= 3 &&
            (g_str_has_prefix(known, typed) || g_str_has_prefix(typed, known))) {
            edits = MIN(edits, edits_allowed);
        }
        if (edits < least) {
            least = edits;
            nearest = words->pdata[i];
        }
    }
    return nearest;
}

char *text_alternatives(const GPtrArray *words)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        if (i == ALTERNATIVES_MAX) {
            g_string_append_printf(list, " or one of %u more", words->len - i);
            break;
        }
        if (i > 0) {
            g_string_append(list, i + 1 < words->len ? ", " : " or ");
        }
        g_string_append(list, words->pdata[i]);
    }
    return g_string_free(list, FALSE);
}

char *text_remedy(const char *word, const GPtrArray *words)
{
    const char *nearest = text_nearest(word, words);
    if (nearest) {
        return g_strdup_printf("did you mean %s?", nearest);
    }
    g_autofree char *alternatives = text_alternatives(words);
    return g_strdup_printf("expected %s", alternatives);
}

char *text_shell_word(const char *word)
{
    const size_t plain = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./=:,%@");
    return *word && !word[plain] ? g_strdup(word) : g_shell_quote(word);
}

char *text_clock(int64_t time_us)
{
    const long long ms = time_us / 1000;
    return g_strdup_printf("%lld:%02lld:%02lld.%03lld", ms / 3600000, ms / 60000 % 60,
                           ms / 1000 % 60, ms % 1000);
}
