/* narasim and its firmwares take turns, and a turn passes several times faster on one processor
 * than between two. So all are held to one, which the kernel gets to choose anew now and then. */
#ifndef SIM_FIRMWARE_AFFINITY_H
#define SIM_FIRMWARE_AFFINITY_H

#include <sys/types.h>

/* Before each turn. `processor` is where the child is held, and begins as -1. */
void affinity_share(pid_t child, int *processor);
/* Lets this process run anywhere again. */
void affinity_release(void);

#endif
