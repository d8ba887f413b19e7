#include "inputs/node_lists/json_failure.h"

#include <glib.h>

#define LOOK_BACK_BYTES 200

/* One code stands for all of these, so they are told by what was read last. */
static const char *syntax_cause(const char *text, int position)
{
    static const char *const causes[][2] = {
        { "NaN$", "NaN is not allowed, but null is" },
        { "Infinity$", "Infinity is not allowed, but null is" },
        { "\\\\u[dD][89a-fA-F][^\"]*\"$", "invalid Unicode" },
        { "\\\\(u[[:xdigit:]]{0,3})?[^\"]$", "a backslash begins no valid escape" },
        { "[:,{[]\\s*\"[^\"]*$", "a text holds a tab or a line break, or lacks its closing quote" },
        { ",\\s*}$", "a comma stands before }" },
        { ",\\s*]$", "a comma stands before ]" },
    };
    const int length = MIN(position, LOOK_BACK_BYTES);
    g_autofree char *last = g_strndup(text + position - length, length);
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++) {
        if (g_regex_match_simple(causes[i][0], last, G_REGEX_RAW, 0)) {
            return causes[i][1];
        }
    }
    return "a comma, colon, quote or bracket is missing or out of place";
}

const char *json_failure_cause(const json_error_t *failure, const char *text)
{
    switch (json_error_code(failure)) {
    case json_error_premature_end_of_input:
        return "the file is cut short";
    case json_error_end_of_input_expected:
        return "more text follows the list";
    case json_error_invalid_utf8:
        return "invalid Unicode";
    case json_error_duplicate_key:
        return "duplicate object key";
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return "a text holds a zero byte";
    case json_error_numeric_overflow:
        return "a number is too large";
    case json_error_stack_overflow:
        return "it is nested too deeply";
    default:
        return syntax_cause(text, failure->position);
    }
}
