#include "experiments/processes/pool.h"
#include "experiments/folders/run_folder.h"
#include "inputs/text/error.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum { SQUARE, REFUSE, CRASH, VANISH } Behaviour;

typedef struct {
    Behaviour behaviour; /* Of task 1. Unless that squares, the others never end. */
    size_t results[5];
} Plan;

static GBytes *work(void *context, size_t task, G_GNUC_UNUSED volatile double *progress,
                    GError **error)
{
    const Plan *plan = context;
    if (plan->behaviour == SQUARE) {
        return g_bytes_new(&(size_t){ task * task }, sizeof task);
    }
    if (task != 1) {
        pause();
    } else if (plan->behaviour == CRASH) {
        raise(SIGUSR1);
    } else if (plan->behaviour == VANISH) {
        _exit(0);
    }
    g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_BAD_INPUT, "no such thing");
    return NULL;
}

static void take(void *context, size_t task, GBytes *result)
{
    ((Plan *)context)->results[task] = *(const size_t *)g_bytes_get_data(result, NULL);
}

static char *describe(G_GNUC_UNUSED void *context, size_t task)
{
    return g_strdup_printf("task %zu", task);
}

static bool run(Plan *plan, GError **error)
{
    const bool is_done = pool_run(&(PoolWork){ 5, 2, plan, work, take, describe, NULL }, error);
    cr_assert_eq(waitpid(-1, NULL, WNOHANG), -1, "a child is left");
    return is_done;
}

static void assert_failure(Behaviour behaviour, NarasimError code, const char *message)
{
    g_autoptr(GError) error = NULL;
    cr_assert_not(run(&(Plan){ .behaviour = behaviour }, &error));
    cr_assert(g_error_matches(error, NARASIM_ERROR, code));
    cr_assert(g_str_has_prefix(error->message, message), "%s", error->message);
}

Test(pool, more_tasks_than_jobs_each_hand_back_their_result)
{
    Plan plan = { .behaviour = SQUARE };
    cr_assert(run(&plan, NULL));
    cr_assert_arr_eq(plan.results, ((size_t[]){ 0, 1, 4, 9, 16 }), sizeof plan.results);
}

Test(pool, a_failure_is_reported_and_stops_the_others)
{
    assert_failure(REFUSE, NARASIM_ERROR_BAD_INPUT, "no such thing");
    assert_failure(CRASH, NARASIM_ERROR_FAILED, "task 1 crashed");
    assert_failure(VANISH, NARASIM_ERROR_FAILED, "task 1 ended with status 0");
}

Test(run_folder, the_default_path_stays_under_runs_whatever_the_name)
{
    static const char *const cases[][2] = {
        { "Market town", "runs/market-town" }, { "../../etc", "runs/etc" }, { "..", "runs/run" },
        { "-rf $(x)\n", "runs/rf-x" },         { "Åre 🙂", "runs/åre" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = run_folder_default_path(cases[i][0]);
        cr_assert_str_eq(path, cases[i][1]);
    }
}
