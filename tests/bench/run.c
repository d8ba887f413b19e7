/* Times build/narasim itself, start-up and the run folder included. */
#include "tests/bench/bench.h"

#include <jansson.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define ROUNDS 3

static double seconds(struct timeval time)
{
    return time.tv_sec + time.tv_usec / 1e6;
}

bool bench_command(const char *arguments, Cost *cost, char **output, GError **error)
{
    g_autofree char *binary = g_shell_quote(NARASIM_BINARY);
    g_autofree char *line = g_strdup_printf("%s %s", binary, arguments);
    g_auto(GStrv) command = NULL;
    GPid child;
    int pipe_end;
    const int64_t start_us = g_get_monotonic_time();
    if (!g_shell_parse_argv(line, NULL, &command, error) ||
        !g_spawn_async_with_pipes(NARASIM_SOURCE_DIR, command, NULL,
                                  G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                                  NULL, &child, NULL, &pipe_end, NULL, error)) {
        return false;
    }
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(pipe_end);
    g_io_channel_set_close_on_unref(channel, true);
    g_io_channel_read_to_end(channel, output, NULL, NULL);

    int status;
    struct rusage usage;
    const pid_t waited = wait4(child, &status, 0, &usage);
    g_assert(waited == child);
    if (status != W_EXITCODE(1, 0) && !g_spawn_check_wait_status(status, error)) {
        g_prefix_error(error, "narasim %s: ", arguments);
        return false;
    }
    *cost = (Cost){ .processor_s = seconds(usage.ru_utime) + seconds(usage.ru_stime),
                    .elapsed_s = (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC,
                    .peak_mb = usage.ru_maxrss * 1024 / 1e6 };
    return true;
}

bool bench_run(const char *arguments, Cost *cost, GError **error)
{
    g_autofree char *folder = g_shell_quote(BENCH_FOLDER "/bench-run");
    g_autofree char *line =
        g_strdup_printf("run %s --seeds 1 --no-baseline --json --out %s", arguments, folder);
    g_autofree char *output = NULL;
    if (!bench_command(line, cost, &output, error)) {
        return false;
    }
    json_auto_t *summary = json_loads(output, 0, NULL);
    cost->nodes = json_number_value(json_object_get(summary, "nodes.count"));
    cost->arrivals = json_number_value(json_object_get(summary, "frames.arrivals"));
    cost->hashes = json_number_value(json_object_get(summary, "nara.hashes"));
    return true;
}

bool bench_run_best(const char *arguments, Cost *best, GError **error)
{
    for (int round = 0; round < ROUNDS; round++) {
        Cost cost;
        if (!bench_run(arguments, &cost, error)) {
            return false;
        }
        if (round == 0 || cost.processor_s < best->processor_s) {
            *best = cost;
        }
    }
    return true;
}
