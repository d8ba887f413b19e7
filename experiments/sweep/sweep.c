#include "experiments/sweep/sweep.h"

#include "analysis/formats/table.h"
#include "analysis/sweep/sweep_report.h"
#include "analysis/sweep/sweep_summary.h"
#include "experiments/folders/report_files.h"
#include "experiments/processes/pool.h"
#include "experiments/processes/progress.h"
#include "inputs/load/load.h"

#include <inttypes.h>
#include <math.h>

GArray *sweep_find_undone(const Sweep *sweep, size_t first, size_t step)
{
    const Batch *batch = sweep->plan->batch;
    GArray *undone = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t task = first; task < batch->tasks->len; task += step) {
        g_autoptr(GBytes) result = sweep_folder_load(sweep->folder, batch_task(batch, task));
        if (!result) {
            sweep_folder_set_failure(sweep->folder, batch_task(batch, task), NULL);
            g_array_append_val(undone, task);
        }
    }
    return undone;
}

typedef struct {
    const Batch *batch;
    const SweepFolder *folder;
    const size_t *indexes;
} Tasks;

static GBytes *work(void *context, size_t at, volatile double *progress, GError **error)
{
    const Tasks *tasks = context;
    const size_t index = tasks->indexes[at];
    g_autoptr(GBytes) result = batch_work(tasks->batch, index, progress, error);
    return result &&
                   sweep_folder_save(tasks->folder, batch_task(tasks->batch, index), result, error)
               ? g_bytes_new_static("", 1)
               : NULL;
}

static char *describe(void *context, size_t at)
{
    const Tasks *tasks = context;
    return batch_describe(tasks->batch, tasks->indexes[at]);
}

static void fail(void *context, size_t at, const GError *problem)
{
    const Tasks *tasks = context;
    progress_note("%s", problem->message);
    sweep_folder_set_failure(tasks->folder, batch_task(tasks->batch, tasks->indexes[at]),
                             problem->message);
}

bool sweep_do_tasks(const Sweep *sweep, const GArray *undone, unsigned jobs, GError **error)
{
    Tasks tasks = { sweep->plan->batch, sweep->folder, (const size_t *)undone->data };
    return !undone->len ||
           pool_run_all(&(PoolWork){ undone->len, jobs, &tasks, work, NULL, describe, NULL }, fail,
                        error);
}

/* The varied seed has its column already. */
static bool has_column(const SweepPlan *plan, size_t axis)
{
    return !g_str_equal(((const SweepAxis *)plan->axes->pdata[axis])->key, "seed");
}

static void write_heading(Table *table, const SweepPlan *plan)
{
    for (guint i = 0; i < plan->axes->len; i++) {
        if (has_column(plan, i)) {
            table_text(table, ((const SweepAxis *)plan->axes->pdata[i])->key);
        }
    }
    table_text(table, "seed");
    for (guint i = 0; i < plan->metrics->len; i++) {
        table_text(table, plan->metrics->pdata[i]);
    }
    table_text(table, "error");
    table_end_row(table);
}

/* As it was typed, except that a negative number must not be guarded as a formula is. */
static void write_value(Table *table, const char *value)
{
    char *end = NULL;
    const double number = g_ascii_strtod(value, &end);
    if (strchr("+-", *value) && !*end && isfinite(number)) {
        table_number(table, number);
    } else {
        table_text(table, value);
    }
}

/* Fills in that seed of `result`, unless it failed. */
static void write_row(Table *table, const Sweep *sweep, size_t index, unsigned seed_index,
                      const Scenario *scenario, PointResult *result)
{
    const SweepPlan *plan = sweep->plan;
    const BatchPoint *point = plan->batch->points->pdata[index];
    const BatchPair pair = g_array_index(point->tasks, BatchPair, seed_index);
    for (guint i = 0; i < plan->axes->len; i++) {
        if (has_column(plan, i)) {
            write_value(table, sweep_plan_value(plan, index, i));
        }
    }
    g_autofree char *seed = g_strdup_printf("%" PRIu64, point->first_seed + seed_index);
    table_text(table, seed);

    g_autoptr(GBytes) run = sweep_folder_load(sweep->folder, batch_task(plan->batch, pair.run));
    g_autoptr(GBytes) twin = sweep_folder_load(sweep->folder, batch_task(plan->batch, pair.twin));
    if (run && twin) {
        batch_summarize(plan->batch, scenario, run, twin, seed_index, result);
        const Summary *summary = result->summaries->pdata[seed_index];
        for (guint i = 0; i < plan->metrics->len; i++) {
            summary_write_cell(table, json_object_get(summary, plan->metrics->pdata[i]));
        }
        table_skip(table, 1);
    } else {
        g_autofree char *why = sweep_folder_get_failure(
            sweep->folder, batch_task(plan->batch, run ? pair.twin : pair.run));
        table_skip(table, plan->metrics->len);
        table_text(table,
                   why ? why
                       : "it left no result: it was cancelled, or ran out of time or disk space");
    }
    table_end_row(table);
}

static bool write_table(const Sweep *sweep, const char *folder, json_t *overview, GError **error)
{
    const Batch *batch = sweep->plan->batch;
    g_autoptr(Table) table = table_open(folder, SWEEP_TABLE_FILE, NULL, error);
    if (!table) {
        return false;
    }
    write_heading(table, sweep->plan);
    for (guint i = 0; i < batch->points->len; i++) {
        g_autoptr(Scenario) scenario = batch_load_point(batch, batch->points->pdata[i], error);
        g_auto(PointResult) result = point_result_new(batch->seeds);
        if (!scenario) {
            return false;
        }
        for (unsigned seed_index = 0; seed_index < batch->seeds; seed_index++) {
            write_row(table, sweep, i, seed_index, scenario, &result);
        }
        while (g_ptr_array_remove(result.summaries, NULL)) {
        }
        while (g_ptr_array_remove(result.node_costs, NULL)) {
        }
        sweep_summary_add_point(overview, scenario, result.summaries, result.node_costs);
    }
    return table_finish(table, error);
}

json_t *sweep_finish(const Sweep *sweep, const char *name, GError **error)
{
    const SweepPlan *plan = sweep->plan;
    json_auto_t *overview = sweep_summary_new(name, plan->batch->seeds);
    for (guint i = 0; i < plan->axes->len; i++) {
        const SweepAxis *axis = plan->axes->pdata[i];
        sweep_summary_add_axis(overview, axis->key, (const char *const *)axis->values);
    }
    for (const char *const *metric = sweep->shown; metric && *metric; metric++) {
        sweep_summary_show(overview, *metric);
    }
    g_autoptr(Staging) staging = sweep_folder_staging(sweep->folder, error);
    if (!staging || !write_table(sweep, staging_path(staging), overview, error)) {
        return NULL;
    }
    sweep_report_finish(overview);
    const bool has_failures = sweep_summary_failed_runs(overview) > 0;
    return report_files_write(staging_path(staging), overview, NULL, error) &&
                   sweep_folder_publish(sweep->folder, staging, plan->batch, has_failures, error)
               ? json_incref(overview)
               : NULL;
}
