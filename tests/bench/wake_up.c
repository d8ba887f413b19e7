/* The yardstick for the engine: actors, each on its own host, that only sleep in turn. */
#include "tests/bench/bench.h"

#include <math.h>
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <simgrid/host.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROUNDS 8
#define WAKE_UPS_PER_ROUND 100000
#define PLATFORM_PATH BENCH_FOLDER "/bench-platform.xml"

static int actor_count;

/* No two actors wake at the same time, which would let SimGrid share the work. */
static void sleep_in_turn(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv)
{
    static int started;
    for (int turn = ++started; turn <= (ROUNDS + 1) * WAKE_UPS_PER_ROUND; turn += actor_count) {
        sg_actor_sleep_until(turn);
    }
}

static bool write_platform(GError **error)
{
    g_autoptr(GString) text = g_string_new(
        "<?xml version='1.0'?>\n<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n"
        "<platform version='4.1'><zone id='all' routing='None'>\n");
    for (int i = 0; i < actor_count; i++) {
        g_string_append_printf(text, "<host id='%d' speed='1f'/>\n", i);
    }
    g_string_append(text, "</zone></platform>\n");
    return g_file_set_contents(PLATFORM_PATH, text->str, -1, error);
}

static void measure(double *cost_ns)
{
    char *arguments[] = { "bench", "--log=root.thresh:warning", "--cfg=contexts/stack-size:64",
                          NULL };
    int count = G_N_ELEMENTS(arguments) - 1;
    simgrid_init(&count, arguments);
    simgrid_load_platform(PLATFORM_PATH);
    g_autofree sg_host_t *hosts = sg_host_list();
    for (int i = 0; i < actor_count; i++) {
        sg_actor_create("sleeper", hosts[i], sleep_in_turn, 0, NULL);
    }

    *cost_ns = INFINITY;
    for (int round = 1; round <= ROUNDS; round++) {
        const double start_s = bench_processor_s();
        simgrid_run_until(round * WAKE_UPS_PER_ROUND);
        *cost_ns = fmin(*cost_ns, (bench_processor_s() - start_s) * 1e9 / WAKE_UPS_PER_ROUND);
    }
}

bool bench_wake_up(int actors, double *cost_ns, GError **error)
{
    actor_count = actors;
    if (!write_platform(error)) {
        return false;
    }
    /* SimGrid gives a process one engine, so each measurement has a child of its own. */
    double *shared_ns =
        mmap(NULL, sizeof *shared_ns, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const pid_t child = fork();
    g_assert(shared_ns != MAP_FAILED && child >= 0);
    if (child == 0) {
        measure(shared_ns);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    *cost_ns = *shared_ns;
    munmap(shared_ns, sizeof *shared_ns);
    return g_spawn_check_wait_status(status, error);
}
