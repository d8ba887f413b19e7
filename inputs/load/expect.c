#include "inputs/load/expect.h"

#include "inputs/text/quantity.h"
#include "inputs/text/text.h"

#include <math.h>
#include <string.h>

/* A sign comes before any that it starts with. A bare number must be equalled. */
static const struct {
    const char *sign;
    Comparison comparison;
} signs[] = {
    { "<=", COMPARE_AT_MOST }, { ">=", COMPARE_AT_LEAST }, { "==", COMPARE_EQUAL },
    { "≤", COMPARE_AT_MOST },  { "≥", COMPARE_AT_LEAST },  { "<", COMPARE_LESS },
    { ">", COMPARE_MORE },     { "=", COMPARE_EQUAL },     { "", COMPARE_EQUAL },
};

static bool read_condition(Loader *loader, const char *metric, const Value *condition,
                           GError **error)
{
    const char *text = condition->text + strspn(condition->text, " ");
    size_t row = 0;
    while (!g_str_has_prefix(text, signs[row].sign)) {
        row++;
    }
    const Expectation expectation = {
        .metric = arena_keep(loader->arena, text_printable(metric)),
        .comparison = signs[row].comparison,
        .value = quantity_parse_number(text + strlen(signs[row].sign),
                                       g_str_has_suffix(metric, "percent") ? "%" : ""),
        .origin = arena_keep(loader->arena, value_place(condition)),
    };
    if (isnan(expectation.value)) {
        return VALUE_FAIL(condition, error,
                          "expected <, <=, ==, >= or > and a number, in quotes, such as \"> 50\"; "
                          "or a list of those, such as [\">= 1.5\", \"< 3\"]");
    }
    g_array_append_val(loader->scenario->expectations, expectation);
    return true;
}

static bool read_waivers(Loader *loader, GError **error)
{
    Value *names = value_get(loader->root, "waive");
    if (names && names->kind == VALUE_TEXT) {
        Value *only = names;
        names = value_put(loader->root, "waive", value_new(VALUE_LIST, only->origin));
        value_add(names, NULL, only);
    }
    loader->scenario->waivers = names;
    return !names || value_expect(names, VALUE_LIST, "[invites_once_a_day]", error);
}

/* Scenarios of version 0.1 have another word for the limits. */
static char *current_name(const char *metric)
{
    GString *name = g_string_ascii_down(g_string_new(metric));
    g_string_replace(name, ".within_budget", ".within_limits", 1);
    return g_string_free(name, FALSE);
}

bool expect_read(Loader *loader, GError **error)
{
    Value *metrics = value_ensure(loader->root, "expect", VALUE_MAP);
    if (!value_expect(metrics, VALUE_MAP, "{ nara.battles_finished: \"> 50\" }", error)) {
        return false;
    }
    for (guint i = 0; i < value_count(metrics); i++) {
        Value *member = value_at(metrics, i);
        member->key = arena_keep(loader->arena, current_name(member->key));
        const bool is_list = member->kind == VALUE_LIST && value_count(member);
        for (guint j = 0; j < (is_list ? value_count(member) : 1); j++) {
            if (!read_condition(loader, member->key, is_list ? value_at(member, j) : member,
                                error)) {
                return false;
            }
        }
    }
    return read_waivers(loader, error);
}
