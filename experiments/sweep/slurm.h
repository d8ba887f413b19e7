/* Does a sweep's tasks as a Slurm job array. Element I of N does tasks I, I + N, and so on. */
#ifndef EXPERIMENTS_SWEEP_SLURM_H
#define EXPERIMENTS_SWEEP_SLURM_H

#include "experiments/sweep/sweep.h"

typedef struct {
    /* What follows `narasim sweep` to make the same plan in the same folder; ends with NULL. */
    const char *const *arguments;
    const char *const *sbatch_options; /* Likewise, or NULL. */
    unsigned array_size_max;
    unsigned running_max; /* 0: as many as the cluster allows. */
} SlurmRequest;

/* Returns when the job has left the queue. Ctrl-C cancels it. */
bool slurm_do_tasks(const Sweep *sweep, const GArray *tasks, const SlurmRequest *request,
                    GError **error);

/* One element's work. `ticket` is the value of --slurm-task in the job's script. */
bool slurm_do_element(const Sweep *sweep, const char *ticket, GError **error);

#endif
