#include "experiments/processes/progress.h"

#include "inputs/text/text.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define QUIET_S 0.3 /* Quick runs show nothing. */
#define ERASE_LINE "\r\033[K"

Progress progress_start(const char *activity)
{
    return (Progress){ .activity = activity ? activity : "Simulating",
                       .start_us = g_get_monotonic_time() };
}

void progress_show(Progress *progress, double fraction)
{
    const double elapsed_s = (double)(g_get_monotonic_time() - progress->start_us) / G_USEC_PER_SEC;
    /* Only a terminal has a foreground, and a job in its background should not draw on it. */
    if (elapsed_s < QUIET_S || tcgetpgrp(STDERR_FILENO) != getpgrp()) {
        return;
    }
    char left[32] = "";
    if (fraction > 0.02) {
        const double left_s = ceil(elapsed_s * (1 - fraction) / fraction);
        g_snprintf(left, sizeof left, left_s < 120 ? ", %.0f s left" : ", %.0f min left",
                   left_s < 120 ? left_s : left_s / 60);
    }
    fprintf(stderr, ERASE_LINE "%s: %.0f %%%s", progress->activity, floor(100 * fraction), left);
    progress->is_shown = true;
}

void progress_clear(Progress *progress)
{
    if (progress->is_shown) {
        fputs(ERASE_LINE, stderr);
    }
    progress->is_shown = false;
}

void progress_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *printable = text_printable_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%snarasim: %s\n", isatty(STDERR_FILENO) ? ERASE_LINE : "", printable);
}

void progress_follow(volatile double *fraction, const Scenario *scenario, const Record *records,
                     size_t count)
{
    if (count) {
        *fraction = MIN(1, (double)records[count - 1].time_us / scenario->duration_us);
    }
}
