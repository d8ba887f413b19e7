/* The guard of every folder of results: which folders a command may write to at all. */
#ifndef EXPERIMENTS_FOLDERS_RESULT_FOLDER_H
#define EXPERIMENTS_FOLDERS_RESULT_FOLDER_H

#include <glib.h>
#include <stdbool.h>
#include <sys/stat.h>

/* Begins the name of a hidden folder in which results are being built. */
#define STAGING_PREFIX ".narasim-draft-"
/* What is moved aside gets this after its name, and then a number. */
#define ASIDE_SUFFIX ".earlier"
/* Where a folder that cannot itself be moved keeps its earlier results, before the number. */
#define INNER_ASIDE "results" ASIDE_SUFFIX

typedef struct {
    const char *noun;
    /* A regular expression for the path of all that it may hold. A folder's ends in a slash. */
    const char *entries;
    /* Begins the paths of files that only save work, and so are not worth keeping; or NULL. */
    const char *cache;
    /* Tells one without a manifest from a user's files of the same names. NULL if any will do. */
    bool (*is_marked)(const char *path);
} FolderKind;

/* Bad input unless `path` is free, an empty folder, or results of this kind and nothing else. */
bool result_folder_check(const char *path, const FolderKind *kind, GError **error);

bool result_folder_is_cache(const FolderKind *kind, const char *entry);
/* Whether it is a staging folder or an inner aside, and so not among the results around it. */
bool result_folder_is_lodger(const char *name);

/* `entry` is a path within the folder, as in FolderKind. Returning false ends the walk. */
typedef bool FolderVisit(void *context, const char *entry, const struct stat *status);
/* Visits all but staging folders, and follows no link. False if it was ended, or a part was
 * unreadable. */
bool result_folder_walk(const char *path, FolderVisit *visit, void *context, GError **error);

#endif
