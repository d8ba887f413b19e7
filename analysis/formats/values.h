/* Small JSON values, kept short because a report holds very many. */
#ifndef ANALYSIS_FORMATS_VALUES_H
#define ANALYSIS_FORMATS_VALUES_H

#include <glib.h>
#include <jansson.h>

#define SUMMARY_DIGITS 12 /* Significant, in summary.json and report.json. */
#define REPORT_JSON_STYLE (JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(SUMMARY_DIGITS))

/* NAN gives null. */
json_t *value_rounded(double number, int decimals);
/* `text` need not be valid UTF-8. */
json_t *value_text(const char *text);
/* The same, and frees it. */
json_t *value_taking_text(char *text);
/* In base64. */
json_t *value_bytes(const void *bytes, size_t size);

/* Adds a sentence to a list. */
void value_add_sentence(json_t *list, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
