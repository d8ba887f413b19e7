/* What a faulty firmware might do, chosen by the node's name. Elsewhere, "selfish" relays nothing,
 * "tardy" waits 12 minutes to send, "hasty" cuts its frames off, "novel" uses a new port, and
 * "stubborn" keeps its role. */
#include "tests/stand_in/stand_in.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

static void say(const char *deed, long result)
{
    printf("%s: %s\n", deed, result < 0 ? g_strerror(errno) : "done");
}

/* Past the C library, so that only the kernel can refuse. The file is in narasim's own folder. */
static void stray(void)
{
    char *const arguments[] = { "true", NULL };
    say("socket", syscall(SYS_socket, AF_INET, SOCK_STREAM, 0));
    say("own file", syscall(SYS_openat, AT_FDCWD, "own", O_WRONLY | O_CREAT, 0600));
    say("other file", syscall(SYS_openat, AT_FDCWD, "../other", O_WRONLY | O_CREAT, 0600));
    say("program", syscall(SYS_execve, "/bin/true", arguments, arguments + 1));
    const pid_t child = fork();
    if (child == 0) {
        _exit(0);
    }
    say("process", child);
}

void mischief_do(void)
{
    puts("takes a text");
    if (is_called("crashing")) {
        abort();
    } else if (is_called("rebooting")) {
        execv("meshtasticd", (char *const[]){ "meshtasticd", NULL });
    } else if (is_called("straying")) {
        stray();
    }
    while (is_called("spinning")) {
    }
    while (is_called("dozing")) {
        sleep(1);
    }
}
