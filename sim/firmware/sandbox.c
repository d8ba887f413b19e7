#include "sim/firmware/sandbox.h"

#include "inputs/text/error.h"
#include "sim/firmware/preload/mailbox.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#define PRELOAD_FD 4
#define PROGRAM_FD 5
#define SPARE_FDS_FROM 16

extern const char preload_start[], preload_end[];
__asm__(".pushsection .rodata\npreload_start: .incbin \"" PRELOAD_PATH "\"\n"
        "preload_end:\n.popsection");

/* One copy in memory, which all firmwares map. */
static int preload_file(void)
{
    static int file = -1;
    if (file < 0) {
        const ssize_t size = preload_end - preload_start;
        file = memfd_create("narasim-preload.so", MFD_CLOEXEC);
        if (file < 0 || write(file, preload_start, size) != size) {
            g_error("cannot put the preloaded library in memory: %s", g_strerror(errno));
        }
    }
    return file;
}

static bool confine_writes(void)
{
    enum { TRUNCATE = 1 << 14, TRUNCATE_FROM_VERSION = 3 };
    const long version =
        syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    const uint64_t writing = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                             LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                             LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                             LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |
                             LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM |
                             (version >= TRUNCATE_FROM_VERSION ? TRUNCATE : 0);
    const struct landlock_ruleset_attr handled = { .handled_access_fs = writing };
    const struct landlock_path_beneath_attr own = { writing, open(".", O_PATH | O_CLOEXEC) };
    const long rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    return rules >= 0 &&
           syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &own, 0) == 0 &&
           syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}

/* Threads are allowed. The C library makes them with clone() if it is told that clone3() is absent,
 * and only that one shows its flags to a filter. */
static bool confine_calls(void)
{
    static const char *const refused[] = { "socket",       "socketpair",    "fork",
                                           "vfork",        "execve",        "io_uring_setup",
                                           "settimeofday", "clock_settime", "reboot" };
    const uint32_t refusal = SCMP_ACT_ERRNO(EACCES);
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    int failure = !filter;
    for (size_t i = 0; i < G_N_ELEMENTS(refused) && !failure; i++) {
        failure = seccomp_rule_add(filter, refusal, seccomp_syscall_resolve_name(refused[i]), 0);
    }
    return !failure && !seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0) &&
           !seccomp_rule_add(filter, refusal, SCMP_SYS(clone), 1,
                             SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0)) &&
           !seccomp_rule_add(filter, refusal, SCMP_SYS(execveat), 1,
                             SCMP_A0(SCMP_CMP_NE, PROGRAM_FD)) &&
           !seccomp_attr_set(filter, SCMP_FLTATR_CTL_SSB, 1) && !seccomp_load(filter);
}

static bool arrange_files(const SandboxPlan *plan)
{
    int files[] = { [STDIN_FILENO] = open("/dev/null", O_RDWR),
                    [STDOUT_FILENO] = plan->log_file,
                    [STDERR_FILENO] = plan->log_file,
                    [MAILBOX_FD] = plan->mailbox_file,
                    [PRELOAD_FD] = preload_file(),
                    [PROGRAM_FD] = open(plan->program, O_PATH) };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        files[i] = fcntl(files[i], F_DUPFD, SPARE_FDS_FROM);
    }
    for (int i = 0; i < (int)G_N_ELEMENTS(files); i++) {
        if (dup2(files[i], i) < 0) {
            return false;
        }
    }
    closefrom(PROGRAM_FD + 1);
    return fcntl(PROGRAM_FD, F_SETFD, FD_CLOEXEC) == 0;
}

/* Returns what failed. */
static const char *become_firmware(const SandboxPlan *plan, pid_t parent)
{
    /* Nothing of the user's environment may change a run, but a build may need its libraries. */
    const char *libraries = g_getenv("LD_LIBRARY_PATH");
    char *environment[] = { g_strdup_printf("LD_PRELOAD=/proc/self/fd/%d", PRELOAD_FD), "TZ=UTC",
                            "HOME=.",
                            libraries ? g_strconcat("LD_LIBRARY_PATH=", libraries, NULL) : NULL,
                            NULL };
    /* Out of the terminal's group, so that Ctrl-C is not taken for a crash. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent || setpgid(0, 0) != 0 ||
        !arrange_files(plan) || chdir(plan->folder) != 0) {
        return "cannot prepare its process";
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
    personality(ADDR_NO_RANDOMIZE);
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !confine_writes()) {
        return "cannot confine it to its folder; that takes Linux 5.13 or later, with Landlock";
    }
    if (!confine_calls()) {
        return "cannot keep it off the network; that takes a kernel with seccomp";
    }
    syscall(SYS_execveat, PROGRAM_FD, "", plan->arguments, environment, AT_EMPTY_PATH);
    return "cannot run it";
}

bool sandbox_start(const SandboxPlan *plan, GPid *child, GError **error)
{
    const pid_t parent = getpid();
    preload_file();
    *child = fork();
    if (*child == 0) {
        const char *failure = become_firmware(plan, parent);
        dprintf(STDERR_FILENO, "narasim %s: %s\n", failure, strerror(errno));
        _exit(EXIT_FAILURE);
    }
    if (*child < 0) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED, "cannot start a process: %s",
                    g_strerror(errno));
    }
    return *child > 0;
}
