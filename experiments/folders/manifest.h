/* The checksums of the files in a folder of results, as narasim wrote them. What they vouch for can
 * be deleted without losing anybody's work. The lines are those of xxh128sum. */
#ifndef EXPERIMENTS_FOLDERS_MANIFEST_H
#define EXPERIMENTS_FOLDERS_MANIFEST_H

#include "experiments/folders/result_folder.h"

#define MANIFEST_FILE ".narasim-manifest"

bool manifest_write(const char *folder, const FolderKind *kind, GError **error);
bool manifest_exists(const char *folder);

/* Whether the file is as it was written, and nobody has write-protected it. */
bool manifest_vouches_for_file(const char *folder, const char *name);
/* The same for all that is in the folder. Files may be missing. */
bool manifest_vouches_for_folder(const char *folder, const FolderKind *kind);

/* After narasim has written one of the files again. A failure only leaves it unvouched for. */
void manifest_update(const char *folder, const char *name);

#endif
