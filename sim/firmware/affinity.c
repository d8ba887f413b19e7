#include "sim/firmware/affinity.h"

#include <glib.h>
#include <sched.h>

#define TURNS_PER_CHOICE 10000

static cpu_set_t allowed;
static int chosen = -1;

static void hold(pid_t process, int processor)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(processor, &one);
    sched_setaffinity(process, sizeof one, &one);
}

void affinity_release(void)
{
    if (chosen >= 0) {
        sched_setaffinity(0, sizeof allowed, &allowed);
        chosen = -1;
    }
}

void affinity_share(pid_t child, int *processor)
{
    static unsigned turns;
    if (++turns % TURNS_PER_CHOICE == 0) {
        /* A process that wakes is put on an idle processor, if its own has other work. */
        affinity_release();
        g_usleep(1);
    }
    if (chosen < 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
        (chosen = sched_getcpu()) >= 0) {
        hold(0, chosen);
    }
    if (chosen >= 0 && *processor != chosen) {
        hold(child, *processor = chosen);
    }
}
