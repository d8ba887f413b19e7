#include "analysis/formats/table.h"

#include "inputs/text/error.h"

#include <csv.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>

/* Cells are so many and so short that a call of stdio for each would take most of the time of a run
 * with frames.csv. So numbers and plain texts, of up to this size, gather in a buffer. */
#define SHORT_CELL_BYTES 64

struct Table {
    FILE *file;
    char *name;
    int columns;
    int cells;       /* In the row so far. */
    int write_errno; /* Of the first write that failed. */
    size_t used;
    char buffer[64 * 1024];
};

Table *table_open(const char *folder, const char *name, const char *heading, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    FILE *file = fopen(path, "we");
    if (!file) {
        file_fail("write", name, error);
        return NULL;
    }
    Table *table = g_new0(Table, 1);
    table->file = file;
    table->name = g_strdup(name);
    table->columns = heading != NULL;
    for (const char *byte = heading; byte && *byte; byte++) {
        table->columns += *byte == ',';
    }
    if (heading) {
        fprintf(file, "%s\n", heading);
    }
    return table;
}

static void note_failure(Table *table)
{
    if (!table->write_errno && ferror(table->file)) {
        table->write_errno = errno;
    }
}

static void flush(Table *table)
{
    fwrite(table->buffer, 1, table->used, table->file);
    table->used = 0;
    note_failure(table);
}

bool table_finish(Table *table, GError **error)
{
    flush(table);
    if (fclose(g_steal_pointer(&table->file)) != 0 && !table->write_errno) {
        table->write_errno = errno;
    }
    if (table->write_errno) {
        errno = table->write_errno;
        file_fail("write", table->name, error);
    }
    return !table->write_errno;
}

void table_free(Table *table)
{
    g_clear_pointer(&table->file, fclose);
    g_free(table->name);
    g_free(table);
}

/* Returns room for a short cell and the end of its row. */
static inline char *begin_cell(Table *table)
{
    if (table->used + SHORT_CELL_BYTES + 2 > sizeof table->buffer) {
        flush(table);
    }
    table->buffer[table->used] = ',';
    table->used += table->cells++ > 0;
    return table->buffer + table->used;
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

/* Such as need neither quotation marks nor a guard. */
static bool is_plain(char byte, size_t place)
{
    return byte > '@' || g_ascii_isdigit(byte) || (byte == '-' && place > 0);
}

void table_text(Table *table, const char *text)
{
    char *cell = begin_cell(table);
    size_t length = 0;
    for (; length < SHORT_CELL_BYTES && is_plain(text[length], length); length++) {
        cell[length] = text[length];
    }
    if (!text[length]) {
        table->used += length;
    } else {
        flush(table);
        write_guarded(table->file, text);
        note_failure(table);
    }
}

void table_decimal(Table *table, int64_t scaled, int decimals)
{
    uint64_t rest = scaled < 0 ? -(uint64_t)scaled : (uint64_t)scaled;
    int digits = 1;
    for (uint64_t limit = 10; rest >= limit || digits <= decimals; limit *= 10) {
        digits++;
    }
    const size_t length = (scaled < 0) + digits + (decimals > 0);
    char *const cell = begin_cell(table);
    char *next = cell + length;
    *cell = '-';
    for (int place = 0; place < digits; place++, rest /= 10) {
        if (place && place == decimals) {
            *--next = '.';
        }
        *--next = '0' + rest % 10;
    }
    table->used += length;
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
    char *cell = begin_cell(table);
    if (isfinite(value)) {
        table->used += g_snprintf(cell, SHORT_CELL_BYTES, "%.9g", value);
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
    g_assert(table->cells > 0);
    table->columns = table->cells;
    table->cells = 0;
    table->buffer[table->used++] = '\n';
}
