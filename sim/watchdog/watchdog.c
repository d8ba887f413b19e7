#include "sim/watchdog/watchdog.h"

#include "inputs/text/error.h"
#include "inputs/text/text.h"

#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static Watch *watched;

static void on_second(G_GNUC_UNUSED int number)
{
    if (watched->is_in_core && ++watched->seconds_in_call > WATCHDOG_PATIENCE_S) {
        watched->has_looped = true;
        _exit(NARASIM_ERROR_FAILED);
    }
}

void watchdog_start(Watch *watch)
{
    /* An actor's stack may have no room left for a signal's frame. */
    static char stack[64 * 1024];
    const struct timeval second = { .tv_sec = 1 };
    watched = watch;
    watch->is_in_core = watch->has_looped = false;
    *watch->command = '\0';
    sigaltstack(&(stack_t){ .ss_sp = stack, .ss_size = sizeof stack }, NULL);
    sigaction(SIGVTALRM,
              &(struct sigaction){ .sa_handler = on_second, .sa_flags = SA_ONSTACK | SA_RESTART },
              NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){ second, second }, NULL);
}

void watchdog_note_scenario(const Scenario *scenario)
{
    if (watched && scenario->command) {
        /* A scale that calibration found on one seed would not be found again on another. */
        g_snprintf(watched->command, sizeof watched->command,
                   scenario->background_scale > 0 ? "%s --set background_scale=%.15g" : "%s",
                   scenario->command, scenario->background_scale);
    }
}

void watchdog_enter(const ScenarioNode *node, int64_t time_us)
{
    if (watched) {
        memccpy(watched->node, node->name, '\0', sizeof watched->node - 1);
        watched->time_us = time_us;
        watched->seconds_in_call = 0;
        watched->is_in_core = true;
    }
}

void watchdog_leave(void)
{
    if (watched) {
        watched->is_in_core = false;
    }
}

static char *name_the_end(const Watch *watch, int status)
{
    if (watch->has_looped) {
        return g_strdup_printf("looped (no return in %d s of processor time)", WATCHDOG_PATIENCE_S);
    }
    return WIFSIGNALED(status) ? g_strdup_printf("crashed (%s)", g_strsignal(WTERMSIG(status)))
                               : g_strdup_printf("crashed (status %d)", WEXITSTATUS(status));
}

char *watchdog_explain(const Watch *watch, int status)
{
    const bool was_killed =
        WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM);
    if (!watch->is_in_core || was_killed) {
        return NULL;
    }
    g_autofree char *end = name_the_end(watch, status);
    g_autofree char *clock = text_clock(watch->time_us);
    return g_strdup_printf(
        "the core of node %.*s %s at simulated time %s (%.6f s)%s%.*s", (int)sizeof watch->node,
        watch->node, end, clock, (double)watch->time_us / G_USEC_PER_SEC,
        *watch->command ? ". To repeat it: " : "", (int)sizeof watch->command, watch->command);
}
