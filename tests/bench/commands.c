/* Every command, at a usual size and at ten times that. */
#include "tests/bench/bench.h"

#include <stdio.h>

#define MESH "tests/bench/commands.yaml"
#define PAIR MESH " --set nodes.resident.area=100 --set nodes.resident.count=2 --set duration=1m"
#define RUN "run " MESH " --no-baseline SIZE"
#define SWEEP "sweep tests/bench/small.yaml --vary radio.hop_limit=2,3 --out OUT-sweep"

/* What SIZE stands for in a command. */
typedef struct {
    const char *name;
    const char *usual;
    const char *ten_times;
} Sizes;

static const Sizes one = { "", "", NULL };
static const Sizes nodes = { "100 nodes", "",
                             "--set nodes.resident.count=1000 --set nodes.resident.area=12650" };
static const Sizes few_seeds = { "4 seeds", "--seeds 4", "--seeds 40" };
static const Sizes seeds = { "10 seeds", "--seeds 10", "--seeds 100" };

/* OUT stands for a folder of each size's own. Later rows read what earlier ones wrote. */
static const struct {
    const char *name;
    const Sizes *sizes;
    const char *command;
    const char *less; /* If set, a command whose time is taken off. */
} rows[] = {
    { "loading the program", &one, "--version", NULL },
    { "run, two nodes", &one, "run " PAIR " --out OUT-pair", NULL },
    { "  many, without loading", &seeds, "check " PAIR " SIZE", "--version" },
    { "run", &nodes, RUN " --out OUT", NULL },
    { "  its tables and report", &nodes, RUN " --out OUT", "check " MESH " SIZE" },
    { "  frames.csv adds", &nodes, RUN " --frames --out OUT-changed", RUN " --out OUT-changed" },
    { "check", &nodes, "check " MESH " SIZE", NULL },
    { "report of a run", &nodes, "report OUT", NULL },
    { "trace --node", &nodes, "trace OUT --node resident-1", NULL },
    { "trace --battle", &nodes, "trace OUT --battle 20", NULL },
    { "screen", &nodes, "screen OUT --node resident-1", NULL },
    { NULL, &nodes, RUN " --set duration=179m --out OUT-changed", NULL },
    { "diff, parting at the end", &nodes, "diff OUT OUT-changed", NULL },
    { "hunt", &seeds, "hunt scenarios/hunt.yaml SIZE", NULL },
    { "compare", &few_seeds, "compare tests/bench/small.yaml --change radio.hop_limit=2 SIZE",
      NULL },
    { "sweep of two points", &few_seeds, SWEEP " SIZE", NULL },
    { "  repeated when finished", &few_seeds, SWEEP " SIZE", NULL },
    { "report of a sweep", &few_seeds, "report OUT-sweep", NULL },
    { "battle that gives up", &one, "battle --text 1/", NULL },
    { "puzzle --solve", &one, "puzzle --solve --id 1", NULL },
    { "  with four walls", &one, "puzzle --solve --id 5", NULL },
};

static bool time_command(const char *command, const char *size, const char *folder, Cost *cost,
                         GError **error)
{
    g_autofree char *quoted = g_shell_quote(folder);
    g_autoptr(GString) line = g_string_new(command);
    g_string_replace(line, "SIZE", size, 0);
    g_string_replace(line, "OUT", quoted, 0);
    return bench_command(line->str, cost, NULL, error);
}

static bool time_row(size_t row, const char *size, const char *folder, double *time_ms,
                     GError **error)
{
    Cost whole;
    Cost less = { 0 };
    if ((rows[row].less && !time_command(rows[row].less, size, folder, &less, error)) ||
        !time_command(rows[row].command, size, folder, &whole, error)) {
        return false;
    }
    *time_ms = 1000 * (whole.processor_s - less.processor_s);
    return true;
}

static bool print_rows(const char *folder, GError **error)
{
    g_autofree char *usual = g_build_filename(folder, "usual", NULL);
    g_autofree char *ten_times = g_build_filename(folder, "ten-times", NULL);
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
        const Sizes *sizes = rows[row].sizes;
        double usual_ms = 0;
        double ten_ms = 0;
        if (!time_row(row, sizes->usual, usual, &usual_ms, error) ||
            (sizes->ten_times && !time_row(row, sizes->ten_times, ten_times, &ten_ms, error))) {
            return false;
        }
        if (rows[row].name && sizes->ten_times) {
            printf("  %-26s %-10s %8.0f %10.0f %6.1f\n", rows[row].name, sizes->name, usual_ms,
                   ten_ms, ten_ms / usual_ms);
        } else if (rows[row].name) {
            printf("  %-37s %8.0f\n", rows[row].name, usual_ms);
        }
    }
    return true;
}

static bool print_two_jobs(const char *folder, GError **error)
{
    g_autofree char *first = g_build_filename(folder, "one-job", NULL);
    g_autofree char *second = g_build_filename(folder, "two-jobs", NULL);
    Cost one_job;
    Cost two_jobs;
    if (!time_command(SWEEP " --seeds 40 SIZE", "--jobs 1", first, &one_job, error) ||
        !time_command(SWEEP " --seeds 40 SIZE", "--jobs 2", second, &two_jobs, error)) {
        return false;
    }
    printf("  In elapsed time the larger sweep takes %.2f s with one job and %.2f s with two: "
           "%.2f times as fast.\n",
           one_job.elapsed_s, two_jobs.elapsed_s, one_job.elapsed_s / two_jobs.elapsed_s);
    return true;
}

bool bench_commands(GError **error)
{
    /* A new folder, since a sweep would reuse the runs in an old one. */
    g_autofree char *folder = g_dir_make_tmp("narasim-bench-XXXXXX", error);
    if (!folder) {
        return false;
    }
    printf("\nCommands, in ms\n");
    printf("  %-26s %-10s %8s %10s %6s\n", "", "usual size", "usual", "ten times", "ratio");
    const bool is_done = print_rows(folder, error) && print_two_jobs(folder, error);
    g_spawn_sync(NULL, (char *[]){ "rm", "-r", folder, NULL }, NULL, G_SPAWN_SEARCH_PATH, NULL,
                 NULL, NULL, NULL, NULL, NULL);
    return is_done;
}
