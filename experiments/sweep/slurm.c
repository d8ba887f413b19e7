#include "experiments/sweep/slurm.h"

#include "experiments/processes/interrupt.h"
#include "experiments/processes/progress.h"
#include "experiments/runner/sources.h"
#include "inputs/text/error.h"
#include "inputs/text/text.h"

#include <unistd.h>

#define POLL_MAX_S 15 /* A controller serves everyone, so a long job asks it seldom. */
#define POLL_FAILURES_MAX 20

/* Slurm's commands should not inherit held interrupts. */
static void release_signals(G_GNUC_UNUSED void *context)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* Returns the command's standard output. */
static char *ask(const char *const *words, GError **error)
{
    g_autofree char *output = NULL;
    g_autofree char *complaint = NULL;
    g_autoptr(GError) problem = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, release_signals, NULL,
                      &output, &complaint, &status, &problem)) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED,
                    "%s; --slurm needs Slurm's sbatch, squeue, scancel and scontrol on the path",
                    problem->message);
        return NULL;
    }
    if (status != 0) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED, "%s failed: %s", words[0],
                    g_strdelimit(g_strstrip(complaint), "\n", ' '));
        return NULL;
    }
    return g_strchomp(g_steal_pointer(&output));
}

static size_t limit_in(const char *config, const char *name)
{
    const char *found = strstr(config, name);
    return found ? strtoul(found + strcspn(found, G_CSET_DIGITS), NULL, 10) : SIZE_MAX;
}

static size_t choose_array_size(const Sweep *sweep, const SlurmRequest *request, GError **error)
{
    g_autofree char *config = ask((const char *[]){ "scontrol", "show", "config", NULL }, error);
    if (!config) {
        return 0;
    }
    const size_t limit = MIN(limit_in(config, "MaxArraySize"), limit_in(config, "max_array_tasks"));
    if (!limit) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED,
                    "this cluster allows no job arrays; run the sweep in one job, without --slurm");
    }
    return MIN(limit, MIN(request->array_size_max, sweep->plan->batch->tasks->len));
}

static char *array_option(const GArray *tasks, size_t size, unsigned running_max)
{
    g_autofree bool *has_work = g_new0(bool, size + 1);
    for (guint i = 0; i < tasks->len; i++) {
        has_work[g_array_index(tasks, size_t, i) % size] = true;
    }
    GString *option = g_string_new("--array=");
    for (size_t first = 0, last = 0; first < size; first = ++last) {
        while (has_work[first] && has_work[last + 1]) {
            last++;
        }
        if (has_work[first]) {
            g_string_append_printf(option, "%zu-%zu,", first, last);
        }
    }
    g_string_truncate(option, option->len - 1);
    if (running_max) {
        g_string_append_printf(option, "%%%u", running_max);
    }
    return g_string_free(option, FALSE);
}

static void append_word(GString *script, const char *before, const char *word)
{
    g_autofree char *quoted = text_shell_word(word);
    g_string_append_printf(script, "%s%s", before, quoted);
}

static char *wrap_option(const Sweep *sweep, const SlurmRequest *request, size_t size)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *id = sweep_plan_id(sweep->plan);
    GString *script = g_string_new("--wrap=");
    append_word(script, "cd ", here);
    append_word(script, " && exec ", program ? program : "narasim");
    g_string_append_printf(
        script, " sweep --slurm-task \"%s $SLURM_ARRAY_TASK_ID %zu ${SLURM_CPUS_PER_TASK:-1}\"", id,
        size);
    for (const char *const *word = request->arguments; *word; word++) {
        append_word(script, " ", *word);
    }
    return g_string_free(script, FALSE);
}

static bool submit(const Sweep *sweep, const GArray *tasks, const SlurmRequest *request,
                   const char *name, GError **error)
{
    const size_t size = choose_array_size(sweep, request, error);
    if (!size) {
        return false;
    }
    g_autofree char *parts = g_canonicalize_filename(sweep->folder->parts, NULL);
    g_autofree char *array = array_option(tasks, size, request->running_max);
    g_autofree char *wrap = wrap_option(sweep, request, size);
    /* Ours come last, so that they hold. */
    const char *const ours[] = { "--parsable", "--job-name", name,
                                 "--chdir",    parts,        "--output=slurm-%a.log",
                                 array,        wrap,         NULL };
    g_auto(GStrv) start = words_join((const char *[]){ "sbatch", NULL }, request->sbatch_options);
    g_auto(GStrv) words = words_join((const char *const *)start, ours);
    g_autofree char *job = ask((const char *const *)words, error);
    if (job) {
        progress_note("waiting for Slurm job %s", job);
    }
    return job != NULL;
}

static void cancel(const char *name)
{
    g_free(ask((const char *[]){ "scancel", "--user", g_get_user_name(), "--name", name, NULL },
               NULL));
}

static bool wait_for(const Sweep *sweep, size_t undone, const char *name, const sigset_t *signals,
                     Progress *progress, GError **error)
{
    const Batch *batch = sweep->plan->batch;
    const char *const query[] = { "squeue", "--noheader",      "--all",
                                  "--user", g_get_user_name(), "--name",
                                  name,     "--format=%i",     NULL };
    unsigned failures = 0;
    for (unsigned second = 1, next_poll = 1;; second++) {
        const int caught = sigtimedwait(signals, NULL, &(struct timespec){ .tv_sec = 1 });
        if (caught > 0) {
            cancel(name);
            raise(caught);
            g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED, "interrupted");
            return false;
        }
        const double left =
            (double)batch->tasks->len - sweep_folder_count_ended(sweep->folder, batch);
        progress_show(progress, 1 - MAX(left, 0) / undone);
        if (second < next_poll && left > 0) {
            continue;
        }
        next_poll = second + MIN(1 + second / 20, POLL_MAX_S);
        g_autofree char *queued = ask(query, failures == POLL_FAILURES_MAX ? error : NULL);
        failures = queued ? 0 : failures + 1;
        if (queued ? !*queued : failures > POLL_FAILURES_MAX) {
            return queued != NULL;
        }
    }
}

bool slurm_do_tasks(const Sweep *sweep, const GArray *tasks, const SlurmRequest *request,
                    GError **error)
{
    if (!tasks->len) {
        return true;
    }
    /* Named after the folder, so that a job that a killed sweep left there can be found. */
    g_autofree char *folder = realpath(sweep->folder->path, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, folder, -1);
    g_autofree char *name = g_strdup_printf("narasim-%.12s", hash);
    cancel(name);

    const InterruptHold hold = interrupt_hold();
    Progress progress = progress_start(NULL);
    const bool is_done = submit(sweep, tasks, request, name, error) &&
                         wait_for(sweep, tasks->len, name, &hold.held, &progress, error);
    progress_clear(&progress);
    interrupt_release(&hold);
    return is_done;
}

bool slurm_do_element(const Sweep *sweep, const char *ticket, GError **error)
{
    enum { PLAN, ELEMENT, SIZE, JOBS, FIELDS };
    g_auto(GStrv) fields = g_strsplit(ticket, " ", 0);
    g_autofree char *id = sweep_plan_id(sweep->plan);
    if (g_strv_length(fields) != FIELDS || !g_str_equal(fields[PLAN], id)) {
        return bad_input(
            error, "the scenario, a file that it names or narasim has changed since this job was "
                   "submitted; start the sweep again");
    }
    g_autoptr(GArray) tasks = sweep_find_undone(sweep, strtoul(fields[ELEMENT], NULL, 10),
                                                MAX(1, strtoul(fields[SIZE], NULL, 10)));
    return sweep_do_tasks(sweep, tasks, strtoul(fields[JOBS], NULL, 10), error);
}
