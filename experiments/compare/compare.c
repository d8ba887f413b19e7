#include "experiments/compare/compare.h"

#include "experiments/compare/compare_folder.h"
#include "experiments/processes/pool.h"
#include "experiments/processes/progress.h"
#include "experiments/runner/batch.h"
#include "experiments/trial/trial.h"

typedef struct {
    const Batch *batch;
    GPtrArray *results; /* Of GBytes, by task. */
} Tasks;

static GBytes *work(void *context, size_t task, volatile double *progress, GError **error)
{
    return batch_work(((const Tasks *)context)->batch, task, progress, error);
}

static void take(void *context, size_t task, GBytes *result)
{
    ((Tasks *)context)->results->pdata[task] = g_bytes_ref(result);
}

static char *describe(void *context, size_t task)
{
    return batch_describe(((const Tasks *)context)->batch, task);
}

/* The side before does without those shared settings that its core lacks. */
static Scenario *add_before(Batch *batch, const ComparePlan *plan, GError **error)
{
    g_autoptr(GPtrArray) unknown = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) overrides = trial_join_overrides(plan->source.overrides, plan->before);
    ScenarioSource lenient = plan->source;
    lenient.overrides = (const char *const *)overrides;
    lenient.unknown_game_settings = unknown;
    scenario_free(scenario_load(&lenient, NULL));

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < unknown->len; i++) {
        /* A name with = in it would let the file choose the key and the value, even a core. */
        if (strchr(unknown->pdata[i], '=')) {
            continue;
        }
        g_autofree char *removal = g_strconcat(unknown->pdata[i], "=null", NULL);
        g_strv_builder_add(builder, removal);
    }
    g_auto(GStrv) removals = g_strv_builder_end(builder);
    g_auto(GStrv) changes = trial_join_overrides((const char *const *)removals, plan->before);
    Scenario *scenario = batch_add(batch, "before", (const char *const *)changes, error);
    for (guint i = 0; scenario && i < unknown->len; i++) {
        progress_note("only the new core knows %s, so it applies to that side alone",
                      (const char *)unknown->pdata[i]);
    }
    return scenario;
}

static GPtrArray *summarize(const Tasks *tasks, const BatchPoint *point, const Scenario *scenario)
{
    GPtrArray *summaries = summaries_new();
    for (guint i = 0; i < point->tasks->len; i++) {
        const BatchPair pair = g_array_index(point->tasks, BatchPair, i);
        g_ptr_array_add(summaries,
                        batch_summarize(tasks->batch, scenario, tasks->results->pdata[pair.run],
                                        tasks->results->pdata[pair.twin]));
    }
    return summaries;
}

ComparisonResult *compare_run(const ComparePlan *plan, GError **error)
{
    g_autoptr(Batch) batch = batch_new(&plan->source, plan->seeds, plan->has_twins);
    g_autoptr(Scenario) after = batch_add(batch, "after", plan->after, error);
    g_autoptr(Scenario) before = after ? add_before(batch, plan, error) : NULL;
    if (!before || !comparison_check_gates(&plan->rules, before, after, plan->has_twins, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_ptr_array_set_size(results, batch->tasks->len);
    Tasks tasks = { batch, results };
    if (!pool_run(&(PoolWork){ results->len, plan->jobs, &tasks, work, take, describe, NULL },
                  error) ||
        (plan->folder && !compare_folder_write_sides(plan->folder, batch, plan->jobs, error))) {
        return NULL;
    }
    g_autoptr(GPtrArray) afters = summarize(&tasks, batch->points->pdata[0], after);
    g_autoptr(GPtrArray) befores = summarize(&tasks, batch->points->pdata[1], before);
    return comparison_new(befores, afters, &plan->rules);
}
