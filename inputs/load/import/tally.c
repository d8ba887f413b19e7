#include "inputs/load/import/tally.h"

#include <string.h>

#define WORDS_SHOWN 4

Tally *tally_new(void)
{
    return g_hash_table_new(g_str_hash, g_str_equal);
}

static int count_of(Tally *tally, const char *word)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(tally, word));
}

void tally_add(Tally *tally, const char *word)
{
    if (word) {
        g_hash_table_insert(tally, (char *)word, GINT_TO_POINTER(count_of(tally, word) + 1));
    }
}

static int compare_words(const void *a, const void *b, void *tally)
{
    const int difference = count_of(tally, b) - count_of(tally, a);
    return difference ? difference : strcmp(a, b);
}

static GList *ranked_words(Tally *tally)
{
    return g_list_sort_with_data(g_hash_table_get_keys(tally), compare_words, tally);
}

const char *tally_commonest(Tally *tally)
{
    g_autoptr(GList) words = ranked_words(tally);
    return words ? words->data : NULL;
}

char *tally_describe(Tally *tally)
{
    g_autoptr(GList) words = ranked_words(tally);
    GString *text = g_string_new(NULL);
    int shown = 0;
    int others = 0;
    for (const GList *word = words; word; word = word->next) {
        if (shown++ < WORDS_SHOWN) {
            g_string_append_printf(text, "%s%d %.44s", text->len ? ", " : "",
                                   count_of(tally, word->data), (const char *)word->data);
        } else {
            others += count_of(tally, word->data);
        }
    }
    if (others) {
        g_string_append_printf(text, ", %d more", others);
    }
    return g_string_free(text, FALSE);
}
