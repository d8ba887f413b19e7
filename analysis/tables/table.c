#include "analysis/tables/table.h"

#include "sim/error.h"

#include <csv.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>

struct Table {
    FILE *file;
    char *name;
    int columns;
    int cells;       /* In the row so far. */
    int write_errno; /* Of the first write that failed. */
    char buffer[256 * 1024];
};

static void set_write_error(GError **error, const char *name, int number)
{
    g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED, "cannot write %s: %s", name,
                g_strerror(number));
}

Table *table_open(const char *folder, const char *name, const char *heading, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    FILE *file = fopen(path, "we");
    if (!file) {
        set_write_error(error, name, errno);
        return NULL;
    }
    Table *table = g_new0(Table, 1);
    table->file = file;
    table->name = g_strdup(name);
    table->columns = heading != NULL;
    setvbuf(file, table->buffer, _IOFBF, sizeof table->buffer);
    for (const char *letter = heading; letter && *letter; letter++) {
        table->columns += *letter == ',';
    }
    if (heading) {
        fprintf(file, "%s\n", heading);
    }
    return table;
}

bool table_finish(Table *table, GError **error)
{
    if (fclose(g_steal_pointer(&table->file)) != 0 && !table->write_errno) {
        table->write_errno = errno;
    }
    if (table->write_errno) {
        set_write_error(error, table->name, table->write_errno);
    }
    return !table->write_errno;
}

void table_free(Table *table)
{
    g_clear_pointer(&table->file, fclose);
    g_free(table->name);
    g_free(table);
}

static void begin_cell(Table *table)
{
    if (table->cells++) {
        putc_unlocked(',', table->file);
    }
}

/* Letters, digits and the like, with no sign in front, as nearly every text is. */
static bool is_plain(const char *text)
{
    const char *next = text;
    while (*next > '@' || g_ascii_isdigit(*next) || (*next == '-' && next != text)) {
        next++;
    }
    return !*next;
}

static void write_guarded(FILE *file, const char *text)
{
    const char first = text[strspn(text, " ")];
    g_autofree char *guarded =
        g_strconcat(first && strchr("=+-@\t\r\n", first) ? "'" : "", text, NULL);
    /* Some spreadsheets also split at a semicolon or a tab. */
    if (strpbrk(guarded, ",\"\r\n;\t")) {
        csv_fwrite(file, guarded, strlen(guarded));
    } else {
        fputs_unlocked(guarded, file);
    }
}

/* Cells are so short that this beats a call of fwrite(). */
static void write_letters(FILE *file, const char *text)
{
    for (; *text; text++) {
        putc_unlocked(*text, file);
    }
}

void table_text(Table *table, const char *text)
{
    begin_cell(table);
    (is_plain(text) ? write_letters : write_guarded)(table->file, text);
}

/* By hand, because printf() would take most of the time of a run with frames.csv. */
void table_decimal(Table *table, int64_t scaled, int decimals)
{
    char digits[24] = "";
    char *start = digits + sizeof digits - 1;
    uint64_t rest = scaled < 0 ? -(uint64_t)scaled : (uint64_t)scaled;
    for (int place = 0; rest || place <= decimals; place++, rest /= 10) {
        if (place && place == decimals) {
            *--start = '.';
        }
        *--start = '0' + rest % 10;
    }
    if (scaled < 0) {
        *--start = '-';
    }
    begin_cell(table);
    write_letters(table->file, start);
}

void table_time(Table *table, int64_t time_us)
{
    table_decimal(table, time_us, 6);
}

void table_number(Table *table, double value)
{
    if (value == trunc(value) && fabs(value) < 0x1p53) {
        table_decimal(table, (int64_t)value, 0);
        return;
    }
    begin_cell(table);
    if (isfinite(value)) {
        fprintf(table->file, "%.9g", value);
    }
}

void table_skip(Table *table, int cells)
{
    for (int i = 0; i < cells; i++) {
        begin_cell(table);
    }
}

void table_end_row(Table *table)
{
    g_assert(table->cells == table->columns || !table->columns);
    table->columns = table->cells;
    table->cells = 0;
    putc_unlocked('\n', table->file);
    if (!table->write_errno && ferror_unlocked(table->file)) {
        table->write_errno = errno;
    }
}
