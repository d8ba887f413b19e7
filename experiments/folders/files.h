/* Writing files, with errors that end in exit status 3. */
#ifndef EXPERIMENTS_FOLDERS_FILES_H
#define EXPERIMENTS_FOLDERS_FILES_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* With any missing parents. */
bool folder_make(const char *path, GError **error);
bool file_write(const char *path, const void *bytes, size_t size, GError **error);
bool file_write_in(const char *folder, const char *name, const char *text, GError **error);
/* Whether it is a file with this very text. */
bool file_holds(const char *path, const char *text);
/* In one step, so that a failure leaves an earlier file whole. */
bool file_replace_in(const char *folder, const char *name, const char *text, GError **error);

/* Makes an empty file or folder called STEM-1.EXTENSION, or with the next number that is free, and
 * returns its path. `extension` has its dot, and is NULL for a folder. */
char *path_reserve(const char *stem, const char *extension, GError **error);
/* Moves a file to such a name, and returns that. */
char *file_move_to_free_name(const char *path, const char *stem, const char *extension,
                             GError **error);

/* As commands print it. */
char *file_text_of_json(const json_t *object);
/* In any letter case. */
bool path_has_extension(const char *path, const char *extension);

#endif
