#include "experiments/draft.h"
#include "experiments/run_folder.h"
#include "experiments/trial.h"

Summary *trial_run_into(const char *path, Trial trial, GError **error)
{
    g_autoptr(Draft) draft = draft_begin(path, &run_folder_kind, error);
    if (!draft) {
        return NULL;
    }
    trial.folder = draft_path(draft);
    g_autoptr(Summary) summary = trial_run(&trial, error);
    return summary && draft_publish(draft, error) ? g_steal_pointer(&summary) : NULL;
}
