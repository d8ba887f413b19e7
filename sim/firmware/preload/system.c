/* Randomness, commands and reboots. */
#include "sim/firmware/preload/preload.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

REPLACES(getrandom, ssize_t, draw_bytes, void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ((uint8_t *)bytes)[i] = random_byte();
    }
    return (ssize_t)count;
}

REPLACES(getentropy, int, draw_entropy, void *bytes, size_t count)
{
    draw_bytes(bytes, count);
    return 0;
}

/* The firmware counts the lines in which timedatectl says that the clock is synchronised. Any other
 * command prints nothing. */
REPLACES(popen, FILE *, open_command, const char *command)
{
    static char answer[] = "0\n";
    *answer = attached()->has_clock ? '1' : '0';
    return fmemopen(answer, strstr(command, "timedatectl") ? strlen(answer) : 0, "r");
}

REPLACES(pclose, int, close_command, FILE *output)
{
    return fclose(output);
}

REPLACES(system, int, run_command, void)
{
    errno = EACCES;
    return -1;
}

/* narasim ends this process, and starts another. */
REPLACES(execv, int, restart, void)
{
    fflush(NULL);
    pause_for(PAUSE_REBOOT);
    abort();
}

/* The firmware ignores SIGPIPE anew ten times a second, which costs as much as all else it does. */
REPLACES(signal, sighandler_t, handle_signal, int number, sighandler_t handler)
{
    static bool ignores_pipes;
    if (number == SIGPIPE && handler == SIG_IGN && ignores_pipes) {
        return SIG_IGN;
    }
    ignores_pipes = number == SIGPIPE ? handler == SIG_IGN : ignores_pipes;
    return HIDDEN(signal, handle_signal)(number, handler);
}

/* Its folder is temporary. */
REPLACES(fsync, int, skip_sync, void)
{
    return 0;
}
