/* Writing files, with errors that end in exit status 3. */
#ifndef EXPERIMENTS_FILES_H
#define EXPERIMENTS_FILES_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* With any missing parents. */
bool folder_make(const char *path, GError **error);
bool file_write(const char *path, const void *bytes, size_t size, GError **error);
bool file_write_in(const char *folder, const char *name, const char *text, GError **error);

/* As commands print it. */
char *file_text_of_json(const json_t *object);
/* In any letter case. */
bool path_has_extension(const char *path, const char *extension);

#endif
