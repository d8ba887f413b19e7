#include "analysis/figures/figures.h"

#include <math.h>

void summary_free(Summary *summary)
{
    json_decref(summary);
}

static json_t *member(const Summary *summary, const char *name)
{
    json_t *value = json_object_get(summary, name);
    if (!value) {
        g_error("%s needs a row in the table of metrics", name);
    }
    return value;
}

static void replace(Summary *summary, const char *name, json_t *value)
{
    member(summary, name);
    json_object_set_new(summary, name, value);
}

double number_or_nan(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static json_t *from_number(double value)
{
    if (!isfinite(value)) {
        return json_null();
    }
    const bool is_whole = value == trunc(value) && fabs(value) < 0x1p53;
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

/* Declares `name`, printed from the calling function's `name_format` and what follows it. */
#define FORMAT_NAME()                                                                              \
    va_list arguments;                                                                             \
    va_start(arguments, name_format);                                                              \
    g_autofree char *name = g_strdup_vprintf(name_format, arguments);                              \
    va_end(arguments)

void summary_set(Summary *summary, double value, const char *name_format, ...)
{
    FORMAT_NAME();
    replace(summary, name, from_number(value));
}

void summary_add(Summary *summary, double value, const char *name_format, ...)
{
    FORMAT_NAME();
    replace(summary, name, from_number(json_number_value(member(summary, name)) + value));
}

double summary_get(const Summary *summary, const char *name_format, ...)
{
    FORMAT_NAME();
    return number_or_nan(member(summary, name));
}

double summary_find(const Summary *summary, const char *name)
{
    return number_or_nan(json_object_get(summary, name));
}

double summary_total(const Summary *summary, const char *name_format, ...)
{
    FORMAT_NAME();
    return round(number_or_nan(member(summary, name)) * summary_get(summary, "run.seeds"));
}

void summary_set_text(Summary *summary, const char *text, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    replace(summary, name, json_string(valid));
}

const char *summary_get_text(const Summary *summary, const char *name)
{
    return json_string_value(member(summary, name));
}

void summary_set_daily_load(Summary *summary, const char *cause, const char *who, double days)
{
    const double first = summary_get(summary, "frames.cause.%s.first", cause);
    const double relays = summary_get(summary, "frames.cause.%s.relay", cause);
    summary_set(summary, ratio(first, days), "%s.packets_per_%s_day", cause, who);
    summary_set(summary, ratio(first + relays, days), "%s.frames_per_%s_day", cause, who);
}
