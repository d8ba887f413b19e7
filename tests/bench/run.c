/* Times build/narasim itself, start-up and the run folder included. */
#include "tests/bench/bench.h"

#include <jansson.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds(struct timeval time)
{
    return time.tv_sec + time.tv_usec / 1e6;
}

bool bench_run(const char *arguments, Cost *cost, GError **error)
{
    g_autofree char *binary = g_shell_quote(NARASIM_BINARY);
    g_autofree char *folder = g_shell_quote(BENCH_FOLDER "/bench-run");
    g_autofree char *line =
        g_strdup_printf("%s run %s --no-baseline --json --out %s", binary, arguments, folder);
    g_auto(GStrv) command = NULL;
    if (!g_shell_parse_argv(line, NULL, &command, error)) {
        return false;
    }
    GPid child;
    int output;
    if (!g_spawn_async_with_pipes(NARASIM_SOURCE_DIR, command, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                  NULL, NULL, &child, NULL, &output, NULL, error)) {
        return false;
    }
    json_auto_t *summary = json_loadfd(output, 0, NULL);
    close(output);

    int status;
    struct rusage usage;
    const pid_t waited = wait4(child, &status, 0, &usage);
    g_assert(waited == child);
    if (!g_spawn_check_wait_status(status, error)) {
        g_prefix_error(error, "narasim run %s: ", arguments);
        return false;
    }
    *cost = (Cost){
        .processor_s = seconds(usage.ru_utime) + seconds(usage.ru_stime),
        .peak_mb = usage.ru_maxrss * 1024 / 1e6,
        .nodes = json_number_value(json_object_get(summary, "nodes.count")),
        .arrivals = json_number_value(json_object_get(summary, "frames.arrivals")),
        .hashes = json_number_value(json_object_get(summary, "nara.hashes")),
    };
    return true;
}
