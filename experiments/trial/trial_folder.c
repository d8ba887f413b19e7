#include "experiments/folders/run_folder.h"
#include "experiments/folders/staging.h"
#include "experiments/trial/trial.h"

Summary *trial_run_into(const char *path, Trial trial, GError **error)
{
    g_autoptr(Staging) staging = staging_begin(path, &run_folder_kind, error);
    if (!staging) {
        return NULL;
    }
    trial.folder = staging_path(staging);
    g_autoptr(Summary) summary = trial_run(&trial, error);
    return summary && staging_publish(staging, error) ? g_steal_pointer(&summary) : NULL;
}
