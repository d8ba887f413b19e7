/* Runs tasks in child processes, a few at a time, because SimGrid gives a process one engine.
 * Children never outlive the parent. Progress shows on a terminal. */
#ifndef EXPERIMENTS_PROCESSES_POOL_H
#define EXPERIMENTS_PROCESSES_POOL_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    size_t task_count; /* `take` may lower it, to start no more. */
    unsigned jobs;     /* 0: one for each processor. */
    void *context;
    /* In the child. Moves `progress` from 0 to 1, and returns at least one byte, or NULL. */
    GBytes *(*work)(void *context, size_t task, volatile double *progress, GError **error);
    /* In the parent, in the order in which tasks end. May be NULL. */
    void (*take)(void *context, size_t task, GBytes *result);
    /* For the message if it crashes: "the run of seed 3". */
    char *(*describe)(void *context, size_t task);
    const char *activity; /* As for progress_start(). */
} PoolWork;

/* The first failure stops all children, and so does Ctrl-C (see interrupt.h). */
bool pool_run(const PoolWork *work, GError **error);

/* The same, but a task's failure only goes to `fail`, and the others go on. */
typedef void PoolFail(void *context, size_t task, const GError *problem);
bool pool_run_all(const PoolWork *work, PoolFail *fail, GError **error);

#endif
