/* Streams a CSV file, cell by cell. A failed write shows in table_finish(). */
#ifndef ANALYSIS_FORMATS_TABLE_H
#define ANALYSIS_FORMATS_TABLE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Table Table;

/* `heading` is the first line: the columns' names, with commas between them. If it is
 * NULL, the first row is the heading. */
Table *table_open(const char *folder, const char *name, const char *heading, GError **error);
bool table_finish(Table *table, GError **error);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Quoted if need be, and behind an apostrophe if a spreadsheet would take it for a formula. */
void table_text(Table *table, const char *text);
/* To nine digits, or in full if whole. NAN leaves the cell empty. */
void table_number(Table *table, double value);
/* Exactly `scaled` / 10^decimals. */
void table_decimal(Table *table, int64_t scaled, int decimals);
/* In seconds. */
void table_time(Table *table, int64_t time_us);
void table_skip(Table *table, int cells);
/* The row must have as many cells as the heading. */
void table_end_row(Table *table);

#endif
