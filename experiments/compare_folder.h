/* The folder of `compare --out`: the comparison as JSON and as Markdown, and a run folder of each
 * side's first seed, under that side's label. */
#ifndef EXPERIMENTS_COMPARE_FOLDER_H
#define EXPERIMENTS_COMPARE_FOLDER_H

#include "analysis/verdicts/comparison_text.h"
#include "experiments/batch.h"

/* Fails if it holds anything else, or cannot be written. */
bool compare_folder_check(const char *folder, GError **error);
/* Also removes an earlier comparison, which would not be of these runs. */
bool compare_folder_write_sides(const char *folder, const Batch *batch, unsigned jobs,
                                GError **error);
bool compare_folder_write_result(const char *folder, const ComparisonResult *result,
                                 ComparisonStyle style, GError **error);

#endif
