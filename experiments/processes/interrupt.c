#include "experiments/processes/interrupt.h"

#include <glib.h>

InterruptHold interrupt_hold(void)
{
    static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
    InterruptHold hold;
    sigemptyset(&hold.held);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        /* Under nohup, a signal that was being ignored must stay so. */
        struct sigaction action;
        sigaction(signals[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) {
            sigaddset(&hold.held, signals[i]);
        }
    }
    sigprocmask(SIG_BLOCK, &hold.held, &hold.before);
    return hold;
}

bool interrupt_is_waiting(const InterruptHold *hold)
{
    sigset_t waiting;
    sigpending(&waiting);
    sigandset(&waiting, &waiting, &hold->held);
    return !sigisemptyset(&waiting);
}

void interrupt_release(const InterruptHold *hold)
{
    sigprocmask(SIG_SETMASK, &hold->before, NULL);
}
