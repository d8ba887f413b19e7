/* Puts off Ctrl-C, SIGTERM and SIGHUP while there are children to stop or files to clear away.
 * Holds nest. Releasing the outermost lets a waiting signal end the process in the usual way. */
#ifndef EXPERIMENTS_PROCESSES_INTERRUPT_H
#define EXPERIMENTS_PROCESSES_INTERRUPT_H

#include <signal.h>
#include <stdbool.h>

typedef struct {
    sigset_t held;
    sigset_t before;
} InterruptHold;

InterruptHold interrupt_hold(void);
bool interrupt_is_waiting(const InterruptHold *hold);
void interrupt_release(const InterruptHold *hold);

#endif
