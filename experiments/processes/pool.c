#include "experiments/processes/pool.h"

#include "experiments/processes/interrupt.h"
#include "experiments/processes/progress.h"
#include "inputs/text/error.h"
#include "sim/firmware/scratch.h"
#include "sim/watchdog/watchdog.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define REDRAW_NS 100000000

typedef struct {
    pid_t pid; /* 0 if the slot is free. */
    size_t task;
    int result_fd; /* A file in memory, for the result or the error's message. */
} Slot;

/* What a child tells its parent while it runs. */
typedef struct {
    volatile double progress;
    Watch watch;
} Shared;

typedef struct {
    const PoolWork *work;
    PoolFail *fail; /* NULL if a failure ends it all. */
    unsigned slot_count;
    Slot *slots;
    Shared *shared; /* One for each slot. */
    size_t started;
    size_t finished;
} Pool;

static bool fail_to_start(GError **error)
{
    g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED,
                "cannot start a simulation: %s; try a smaller --jobs", g_strerror(errno));
    return false;
}

G_GNUC_NORETURN static void be_child(const Pool *pool, unsigned index, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(NARASIM_ERROR_FAILED);
    }
    /* Ctrl-C reaches the whole group, and is the parent's to act on. */
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    sigprocmask(SIG_SETMASK, &blocked, NULL);

    const Slot *slot = &pool->slots[index];
    Shared *shared = &pool->shared[index];
    watchdog_start(&shared->watch);
    GError *error = NULL;
    GBytes *result = pool->work->work(pool->work->context, slot->task, &shared->progress, &error);
    int status = 0;
    if (!result) {
        status = error->domain == NARASIM_ERROR ? error->code : NARASIM_ERROR_FAILED;
        result = g_bytes_new(error->message, strlen(error->message));
    }
    size_t size = 0;
    const void *bytes = g_bytes_get_data(result, &size);
    if (write(slot->result_fd, bytes, size) != (ssize_t)size) {
        g_warn_if_fail(ftruncate(slot->result_fd, 0) == 0);
        _exit(NARASIM_ERROR_FAILED);
    }
    _exit(status);
}

static bool start(Pool *pool, unsigned index, GError **error)
{
    Slot *slot = &pool->slots[index];
    const pid_t parent = getpid();
    slot->task = pool->started++;
    slot->result_fd = memfd_create("narasim-result", MFD_CLOEXEC);
    if (slot->result_fd < 0) {
        return fail_to_start(error);
    }
    const pid_t pid = fork();
    if (pid == 0) {
        be_child(pool, index, parent);
    }
    if (pid < 0) {
        fail_to_start(error);
        close(slot->result_fd);
        return false;
    }
    slot->pid = pid;
    return true;
}

static void set_crash_error(const PoolWork *work, size_t task, const Watch *watch, int status,
                            GError **error)
{
    g_autofree char *what = work->describe(work->context, task);
    g_autofree char *blame = watchdog_explain(watch, status);
    if (blame) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED, "in %s, %s", what, blame);
    } else if (!WIFSIGNALED(status)) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED,
                    "%s ended with status %d and could hand back no result", what,
                    WEXITSTATUS(status));
    } else if (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED,
                    "%s was killed; if memory ran out, try --jobs 1", what);
    } else {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED,
                    "%s crashed (%s); the same command repeats it", what,
                    g_strsignal(WTERMSIG(status)));
    }
}

static bool take_result(Pool *pool, unsigned index, int status, GError **error)
{
    Slot *slot = &pool->slots[index];
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(slot->result_fd, FALSE, error);
    close(slot->result_fd);
    slot->pid = 0;
    pool->shared[index].progress = 0;
    pool->finished++;
    if (!file) {
        return false;
    }
    const size_t size = g_mapped_file_get_length(file);
    if (!WIFEXITED(status) || size == 0) {
        set_crash_error(pool->work, slot->task, &pool->shared[index].watch, status, error);
        return false;
    }
    if (WEXITSTATUS(status) != 0) {
        g_set_error(error, NARASIM_ERROR, WEXITSTATUS(status), "%.*s", (int)size,
                    g_mapped_file_get_contents(file));
        return false;
    }
    g_autoptr(GBytes) result = g_mapped_file_get_bytes(file);
    if (pool->work->take) {
        pool->work->take(pool->work->context, slot->task, result);
    }
    return true;
}

/* Frees the slot if its child has ended. */
static bool collect(Pool *pool, unsigned index, GError **error)
{
    const Slot *slot = &pool->slots[index];
    int status = 0;
    g_autoptr(GError) problem = NULL;
    if (!slot->pid || waitpid(slot->pid, &status, WNOHANG) != slot->pid ||
        take_result(pool, index, status, &problem)) {
        return true;
    }
    if (pool->fail) {
        pool->fail(pool->work->context, slot->task, problem);
        return true;
    }
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

static bool supervise(Pool *pool, const sigset_t *signals, Progress *progress, GError **error)
{
    for (;;) {
        double done = 0;
        for (unsigned i = 0; i < pool->slot_count; i++) {
            if (!collect(pool, i, error) ||
                (!pool->slots[i].pid && pool->started < pool->work->task_count &&
                 !start(pool, i, error))) {
                return false;
            }
            done += pool->shared[i].progress;
        }
        const size_t task_count = MAX(pool->work->task_count, pool->started);
        if (pool->finished == task_count) {
            return true;
        }
        progress_show(progress, (done + pool->finished) / task_count);
        const int caught = sigtimedwait(signals, NULL, &(struct timespec){ .tv_nsec = REDRAW_NS });
        if (caught > 0 && caught != SIGCHLD) {
            raise(caught); /* Still held, so it waits until everything is cleared away. */
            g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED, "interrupted");
            return false;
        }
    }
}

bool pool_run_all(const PoolWork *work, PoolFail *fail, GError **error)
{
    const unsigned jobs = work->jobs ? work->jobs : g_get_num_processors();
    Pool pool = { .work = work, .fail = fail, .slot_count = MIN(jobs, work->task_count) };
    const size_t shared_bytes = pool.slot_count * sizeof(Shared);
    void *shared =
        mmap(NULL, shared_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return fail_to_start(error);
    }
    g_autofree Slot *slots = g_new0(Slot, pool.slot_count);
    pool.slots = slots;
    pool.shared = shared;

    const InterruptHold hold = interrupt_hold();
    sigset_t signals = hold.held;
    sigaddset(&signals, SIGCHLD);
    signal(SIGCHLD, SIG_DFL); /* If it came to us ignored, children would leave no status. */
    sigprocmask(SIG_BLOCK, &signals, NULL);
    Progress progress = progress_start(work->activity);
    const bool is_done = supervise(&pool, &signals, &progress, error);
    progress_clear(&progress);
    for (const Slot *slot = slots; slot < slots + pool.slot_count; slot++) {
        if (slot->pid) {
            kill(slot->pid, SIGKILL);
            waitpid(slot->pid, NULL, 0);
            scratch_remove_abandoned();
            close(slot->result_fd);
        }
    }
    munmap(shared, shared_bytes);
    interrupt_release(&hold);
    return is_done;
}

bool pool_run(const PoolWork *work, GError **error)
{
    return pool_run_all(work, NULL, error);
}
