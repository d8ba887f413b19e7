/* One line on standard error that shows how far the work is, if that is a terminal. */
#ifndef EXPERIMENTS_PROCESSES_PROGRESS_H
#define EXPERIMENTS_PROCESSES_PROGRESS_H

#include "inputs/scenario/scenario.h"
#include "sim/records/record.h"

typedef struct {
    const char *activity;
    int64_t start_us;
    bool is_shown;
} Progress;

/* `activity` heads the line and is borrowed. NULL is plain simulating. */
Progress progress_start(const char *activity);
void progress_show(Progress *progress, double fraction);
void progress_clear(Progress *progress);

/* A line of its own on standard error, terminal or not. */
void progress_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* In a child: sets `fraction` to how far these records have brought the run. */
void progress_follow(volatile double *fraction, const Scenario *scenario, const Record *records,
                     size_t count);

#endif
