/* A folder's report: the page, and the data (analysis/report/page.h) that it is made from. */
#ifndef EXPERIMENTS_FOLDERS_REPORT_FILES_H
#define EXPERIMENTS_FOLDERS_REPORT_FILES_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#define REPORT_PAGE_FILE "report.html"
#define REPORT_DATA_FILE "report.json"
/* As for FolderKind: those two, and pages that were moved aside. */
#define REPORT_ENTRIES "report\\.json|report(\\.earlier-\\d+)?\\.html"

/* Both files. `members` is as for page_data_to_text(). */
bool report_files_write(const char *folder, const json_t *data, const char *members,
                        GError **error);
/* An earlier page that may hold edits is moved aside. A failure leaves it whole. */
bool report_files_write_page(const char *folder, const json_t *data, GError **error);

/* Bad input unless the folder holds a report's data. */
json_t *report_files_read(const char *folder, GError **error);

#endif
