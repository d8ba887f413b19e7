/* One line on standard error that shows how far the work is, if that is a terminal. */
#ifndef EXPERIMENTS_PROGRESS_H
#define EXPERIMENTS_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t start_us;
    bool is_shown;
} Progress;

Progress progress_start(void);
void progress_show(Progress *progress, double fraction);
void progress_clear(Progress *progress);

#endif
