#include "experiments/hunt/hunt.h"

#include "analysis/nara/events.h"
#include "experiments/hunt/hunt_case.h"
#include "experiments/processes/pool.h"
#include "experiments/processes/progress.h"
#include "experiments/runner/sources.h"
#include "inputs/text/error.h"
#include "inputs/yaml/yaml_tree.h"
#include "sim/run.h"

/* What a child hands back. With an error, the breach's text is its message. */
typedef struct {
    Breach breach;
    uint64_t results;
    int error_code;
} Report;

typedef struct {
    const Cases *cases;
    PoolWork work;
    Report first; /* Of the failure with the lowest index, which is work.task_count. */
    uint64_t results;
} Chase;

typedef struct {
    const Scenario *scenario;
    Referee *referee;
    uint64_t results;
    volatile double *progress;
} Observer;

void failure_clear(Failure *failure)
{
    g_clear_pointer(&failure->yaml, g_free);
}

static void look_on(void *context, const Record *records, size_t count)
{
    Observer *observer = context;
    for (const Record *record = records; record < records + count; record++) {
        referee_take(observer->referee, record);
        if (record->type == RECORD_GAME_EVENT) {
            observer->results += event_is(event_info(observer->scenario, record), "result");
        }
    }
    progress_follow(observer->progress, observer->scenario, records, count);
}

static bool run_case(const char *yaml, volatile double *progress, Report *report, GError **error)
{
    /* A case has only the cores of the scenario that it was made from, which had leave. */
    const ScenarioSource source = { .path = "case.yaml", .text = yaml, .allows_code = true };
    g_autoptr(Scenario) scenario = scenario_load(&source, error);
    if (!scenario) {
        return false;
    }
    scenario->command = NULL; /* It is in no file yet. */
    g_autoptr(Referee) referee = referee_new(scenario);
    Observer observer = { scenario, referee, 0, progress };
    uint64_t digest = 0;
    if (!run_scenario(scenario, &(RunOptions){ .sink = look_on, .context = &observer }, &digest,
                      error)) {
        return false;
    }
    report->results = observer.results;
    if (referee_first_breach(referee)) {
        report->breach = *referee_first_breach(referee);
    }
    return true;
}

static GBytes *work(void *context, size_t index, volatile double *progress,
                    G_GNUC_UNUSED GError **error)
{
    const Cases *cases = ((const Chase *)context)->cases;
    g_autoptr(GError) problem = NULL;
    g_autofree char *yaml = cases->make(cases->context, index, &problem);
    Report report = { 0 };
    if (!yaml || !run_case(yaml, progress, &report, &problem)) {
        report.error_code = problem->domain == NARASIM_ERROR ? problem->code : NARASIM_ERROR_FAILED;
        g_strlcpy(report.breach.text, problem->message, sizeof report.breach.text);
    }
    return g_bytes_new(&report, sizeof report);
}

static bool ends_the_chase(const Cases *cases, const Report *report)
{
    if (!cases->invariant) {
        return report->error_code || report->breach.invariant;
    }
    return report->error_code == NARASIM_ERROR_FAILED ||
           g_strcmp0(report->breach.invariant, cases->invariant) == 0;
}

static void take_report(Chase *chase, size_t index, const Report *report)
{
    chase->results += report->results;
    if (index < chase->work.task_count && ends_the_chase(chase->cases, report)) {
        chase->work.task_count = index;
        chase->first = *report;
    }
}

static void take(void *context, size_t index, GBytes *result)
{
    take_report(context, index, g_bytes_get_data(result, NULL));
}

static void take_crash(void *context, size_t index, const GError *problem)
{
    Report report = {
        .breach = { .invariant = HUNT_CRASH, .node = RECORD_NO_NODE, .peer = RECORD_NO_NODE }
    };
    g_strlcpy(report.breach.text, problem->message, sizeof report.breach.text);
    take_report(context, index, &report);
}

static char *describe(G_GNUC_UNUSED void *context, G_GNUC_UNUSED size_t index)
{
    return g_strdup("the run");
}

bool hunt_cases(const Cases *cases, Failure *failure, GError **error)
{
    Chase chase = { .cases = cases };
    chase.work = (PoolWork){ cases->count, cases->jobs, &chase, work, take, describe, NULL };
    if (!pool_run_all(&chase.work, take_crash, error)) {
        return false;
    }
    if (chase.first.error_code) {
        g_set_error_literal(error, NARASIM_ERROR, chase.first.error_code, chase.first.breach.text);
        return false;
    }
    *failure = (Failure){ chase.work.task_count, NULL, chase.first.breach, chase.results };
    if (failure->index == cases->count) {
        return true;
    }
    failure->yaml = cases->make(cases->context, failure->index, error);
    return failure->yaml != NULL;
}

typedef struct {
    const ScenarioSource *source;
    uint64_t first_seed;
} Seeds;

static char *make_faulty_case(const void *context, size_t index, GError **error)
{
    const Seeds *seeds = context;
    g_autoptr(Scenario) scenario =
        source_load_with_seed(seeds->source, seeds->first_seed + index, error);
    if (!scenario) {
        return NULL;
    }
    Value *root = case_from_scenario(scenario);
    case_add_faults(root, scenario);
    return yaml_tree_write(root);
}

bool hunt_seeds(const ScenarioSource *source, uint64_t first_seed, unsigned seeds, unsigned jobs,
                Failure *failure, GError **error)
{
    const Seeds context = { source, first_seed };
    const Cases cases = {
        .count = seeds, .jobs = jobs, .context = &context, .make = make_faulty_case
    };
    return hunt_cases(&cases, failure, error);
}
