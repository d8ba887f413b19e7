/* The folder of `compare --out`: the comparison as JSON and as Markdown, and a run folder of each
 * side's first seed, under that side's label. */
#ifndef EXPERIMENTS_COMPARE_COMPARE_FOLDER_H
#define EXPERIMENTS_COMPARE_COMPARE_FOLDER_H

#include "analysis/comparison/comparison_text.h"
#include "experiments/folders/result_folder.h"
#include "experiments/runner/batch.h"

extern const FolderKind compare_folder_kind;

/* These fill its staging folder. */
bool compare_folder_write_sides(const char *folder, const Batch *batch, unsigned jobs,
                                GError **error);
bool compare_folder_write_result(const char *folder, const ComparisonResult *result,
                                 ComparisonStyle style, GError **error);

#endif
