/* What a run folder holds. Only a folder that holds nothing else may be replaced. */
#ifndef EXPERIMENTS_RUN_FOLDER_H
#define EXPERIMENTS_RUN_FOLDER_H

#include "analysis/metrics/summary.h"

#define SUMMARY_FILE "summary.json"
#define SCENARIO_FILE "scenario.yaml"
#define RECORDING_FILE "recording.bin"
#define TWIN_FOLDER "baseline"
/* Begins the name of a hidden folder in which results are being built. */
#define DRAFT_PREFIX ".narasim-draft-"

/* "runs/NAME", from the letters and digits of the scenario's name. */
char *run_folder_default_path(const char *scenario_name);

/* Bad input unless `path` is a run folder. */
Summary *run_folder_read_summary(const char *path, GError **error);

/* Bad input unless the folder is empty, or is a run folder with nothing added to it. */
bool run_folder_check_replaceable(const char *path, GError **error);

/* Deletes only what a run writes. */
void run_folder_clear(const char *path);
/* Moves what a run writes into a cleared folder, the summary last. */
bool run_folder_move(const char *from, const char *to, GError **error);

#endif
