#include "analysis/formats/values.h"

#include <math.h>

json_t *value_rounded(double number, int decimals)
{
    if (!isfinite(number)) {
        return json_null();
    }
    const double scale = pow(10, decimals);
    const double rounded = round(number * scale) / scale;
    return rounded == trunc(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

json_t *value_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}

json_t *value_taking_text(char *text)
{
    g_autofree char *taken = text;
    return value_text(taken);
}

json_t *value_bytes(const void *bytes, size_t size)
{
    g_autofree char *text = g_base64_encode(bytes, size);
    return json_string_nocheck(text);
}

void value_add_sentence(json_t *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(list, value_taking_text(g_strdup_vprintf(format, arguments)));
    va_end(arguments);
}
