#include "inputs/text/quantity.h"

#include "models/units.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    double factor;
    const char *spellings[6]; /* Ends with NULL. */
} Unit;

static const Unit length_units[] = {
    { 1, { "m", "metre", "metres", "meter", "meters" } },
    { 1000, { "km" } },
    { 0.01, { "cm" } },
    { 0.3048, { "ft", "feet" } },
    { 1609.344, { "mi", "mile", "miles" } },
    { 0, { NULL } },
};

static const Unit duration_units[] = {
    { 7 * DAY_US, { "w", "week", "weeks" } },
    { DAY_US, { "d", "day", "days" } },
    { HOUR_US, { "h", "hr", "hrs", "hour", "hours" } },
    { MINUTE_US, { "m", "min", "mins", "minute", "minutes" } },
    { SECOND_US, { "s", "sec", "secs", "second", "seconds" } },
    { MILLISECOND_US, { "ms" } },
    { 1, { "us" } },
    { 0, { NULL } },
};

static const Unit flags[] = {
    { 1, { "true", "yes", "on", "1" } },
    { 0, { "false", "no", "off", "0" } },
    { 0, { NULL } },
};

static double factor_of(const Unit *units, const char *word, size_t length)
{
    for (; *units->spellings; units++) {
        for (const char *const *spelling = units->spellings; *spelling; spelling++) {
            if (strlen(*spelling) == length && g_ascii_strncasecmp(*spelling, word, length) == 0) {
                return units->factor;
            }
        }
    }
    return NAN;
}

static const char *skip_spaces(const char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text))) {
        text = g_utf8_next_char(text);
    }
    return text;
}

/* Moves past a decimal number and the spaces round it. */
static double take_number(const char **text)
{
    const char *start = skip_spaces(*text);
    char *end = NULL;
    const double number = g_ascii_strtod(start, &end);
    *text = skip_spaces(end);
    const bool is_decimal = end > start && start + strspn(start, "0123456789+-.eE") >= end;
    return is_decimal && isfinite(number) ? number + 0.0 : NAN; /* The sum turns -0 into 0. */
}

double quantity_parse_number(const char *text, const char *unit)
{
    const double number = take_number(&text);
    return !*text || g_ascii_strcasecmp(text, unit) == 0 ? number : NAN;
}

double quantity_parse_length_m(const char *text)
{
    const double number = take_number(&text);
    /* To the micrometre, so that 1.1km is exactly 1100. */
    return *text ? round(number * factor_of(length_units, text, strlen(text)) * 1e6) / 1e6 : number;
}

double quantity_parse_duration_us(const char *text)
{
    double total_us = quantity_parse_number(text, "") * SECOND_US;
    if (!isnan(total_us)) {
        return round(total_us);
    }
    total_us = 0;
    double previous_unit_us = INFINITY;
    do {
        const double number = take_number(&text);
        const size_t length = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z);
        const double unit_us = factor_of(duration_units, text, length);
        if (isnan(number * unit_us) || unit_us >= previous_unit_us ||
            (number < 0 && total_us != 0)) {
            return NAN;
        }
        total_us += (total_us < 0 ? -number : number) * unit_us;
        previous_unit_us = unit_us;
        text = skip_spaces(text + length);
    } while (*text);
    return round(total_us);
}

/* Moves past the letter of a hemisphere. 1 or -1, or 0 if there is none. */
static int take_hemisphere(const char **text, const char *letters)
{
    const char letter = g_ascii_toupper(**text);
    const int sign = (letter == letters[0]) - (letter == letters[1]);
    *text = skip_spaces(*text + (sign != 0));
    return sign;
}

/* Moves past one of `marks`, and says whether there was one. */
static bool take_mark(const char **text, const char *marks)
{
    const bool is_there = **text && g_utf8_strchr(marks, -1, g_utf8_get_char(*text));
    *text = skip_spaces(is_there ? g_utf8_next_char(*text) : *text);
    return is_there;
}

double quantity_parse_degrees(const char *text, const char *letters)
{
    static const char *const marks[] = { "°º", "'′’", "\"″”" };
    text = skip_spaces(text);
    int hemisphere = take_hemisphere(&text, letters);
    const bool is_negative = *text == '-';
    double degrees = fabs(take_number(&text));
    for (int part = 1; take_mark(&text, marks[part - 1]) && part < 3 && g_ascii_isdigit(*text);
         part++) {
        const double sixtieths = take_number(&text);
        degrees += sixtieths < 60 ? sixtieths / pow(60, part) : NAN;
    }
    hemisphere = hemisphere ? hemisphere : take_hemisphere(&text, letters);
    if (*text || (hemisphere && is_negative) || degrees > (*letters == 'N' ? 90 : 180)) {
        return NAN;
    }
    return is_negative || hemisphere < 0 ? -degrees : degrees;
}

double quantity_parse_flag(const char *text)
{
    return factor_of(flags, text, strlen(text));
}

const char *const *quantity_spellings(Quantity quantity, size_t index)
{
    static const Unit *const tables[] = { length_units, duration_units, flags };
    return tables[quantity][index].spellings;
}

double quantity_parse_time_s(const char *text)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, utc);
    return time ? (double)g_date_time_to_unix(time) + g_date_time_get_microsecond(time) / 1e6 : NAN;
}

char *quantity_format_number(double number)
{
    static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], number), NULL) ==
            number) {
            break;
        }
    }
    return g_strdup(text);
}

char *quantity_format_duration(double duration_us)
{
    static const Unit units[] = { { DAY_US, { "d" } },
                                  { HOUR_US, { "h" } },
                                  { MINUTE_US, { "m" } } };
    /* One day reads better as 24h. */
    for (size_t i = duration_us == DAY_US; i < G_N_ELEMENTS(units); i++) {
        if (duration_us != 0 && fmod(duration_us, units[i].factor) == 0) {
            return g_strdup_printf("%.0f%s", duration_us / units[i].factor, *units[i].spellings);
        }
    }
    const bool is_brief = duration_us > 0 && duration_us < SECOND_US;
    g_autofree char *number =
        quantity_format_number(duration_us / (is_brief ? MILLISECOND_US : SECOND_US));
    return g_strconcat(number, is_brief ? "ms" : "s", NULL);
}
