/* Each run has a process of its own, since these have a gateway. */
#include "experiments/processes/pool.h"
#include "inputs/load/load.h"
#include "models/random.h"
#include "models/units.h"
#include "sim/run.h"

#include <criterion/criterion.h>

static const char village[] =
    "duration: 6h\nwarm_up: 10m\ntraffic: { text_every: 30m }\nnodes:\n"
    "  - { name: n, count: 8, area: 500m }\n"
    "  - { name: gate, at: [0, 0], game: gateway, backhaul_latency: 40s }\n";

typedef struct {
    const char *more_yaml;
    int64_t longest_step_us;       /* 0: the run is made at once. */
    const char *real_yaml;         /* In place of the village. */
    const ScenarioEvent *injected; /* At its time. */
} Plan;

typedef struct {
    uint64_t digest;
    int64_t first_in_database_us;
    int64_t latest_us;
    unsigned screens;
    bool is_prompt; /* No step gave a record from after its end, or held one back. */
} Outcome;

static void look(void *context, const Record *records, size_t count)
{
    Outcome *outcome = context;
    for (const Record *record = records; record < records + count; record++) {
        outcome->is_prompt &= record->time_us >= outcome->latest_us;
        outcome->latest_us = record->time_us;
        outcome->screens += record->type == RECORD_SCREEN;
        if (record->type == RECORD_DATABASE && !outcome->first_in_database_us) {
            outcome->first_in_database_us = record->time_us;
        }
    }
}

typedef struct {
    Plan plan;
    Outcome outcome;
} Job;

static GBytes *work(void *context, G_GNUC_UNUSED size_t task,
                    G_GNUC_UNUSED volatile double *progress, GError **error)
{
    const Plan *plan = &((const Job *)context)->plan;
    g_autofree char *yaml =
        g_strconcat(plan->real_yaml ? plan->real_yaml : village, plan->more_yaml, NULL);
    g_autoptr(Scenario) scenario = scenario_load(
        &(ScenarioSource){ .path = "v.yaml", .text = yaml, .allows_code = true }, error);
    Outcome outcome = { .is_prompt = true };
    Run *run = scenario
                   ? run_begin(scenario, &(RunOptions){ .sink = look, .context = &outcome }, error)
                   : NULL;
    Random random = random_stream(1, 0, "steps");
    for (int64_t to_us = 0; run && plan->longest_step_us && to_us < scenario->duration_us;
         to_us += (int64_t)(random_unit(&random) * (double)plan->longest_step_us)) {
        run_advance(run, to_us);
        outcome.is_prompt &= outcome.latest_us <= to_us;
        outcome.latest_us = to_us;
    }
    if (run && plan->injected) {
        run_advance(run, plan->injected->at_us);
        run_inject(run, plan->injected);
    }
    return run && run_finish(run, &outcome.digest, error) ? g_bytes_new(&outcome, sizeof outcome)
                                                          : NULL;
}

static void take(void *context, G_GNUC_UNUSED size_t task, GBytes *result)
{
    ((Job *)context)->outcome = *(const Outcome *)g_bytes_get_data(result, NULL);
}

static char *describe(G_GNUC_UNUSED void *context, G_GNUC_UNUSED size_t task)
{
    return g_strdup("the run");
}

static Outcome outcome_of(Plan plan)
{
    Job job = { .plan = plan };
    g_autoptr(GError) error = NULL;
    cr_assert(pool_run(&(PoolWork){ 1, 1, &job, work, take, describe, NULL }, &error), "%s",
              error->message);
    return job.outcome;
}

Test(steps, how_a_run_is_cut_into_steps_changes_nothing)
{
    const Outcome whole = outcome_of((Plan){ 0 });
    cr_assert(whole.first_in_database_us > 0 && whole.screens > 0);
    /* The short steps often end while a message is on the uplink. */
    static const int64_t longest_us[] = { 30 * SECOND_US, 2 * HOUR_US };
    for (size_t i = 0; i < G_N_ELEMENTS(longest_us); i++) {
        const Outcome stepped = outcome_of((Plan){ .longest_step_us = longest_us[i] });
        cr_assert_eq(stepped.digest, whole.digest);
        cr_assert_eq(stepped.screens, whole.screens);
        cr_assert(stepped.is_prompt);
    }
}

Test(steps, nor_does_it_with_real_nodes)
{
    const char *yaml = "duration: 20m\nwarm_up: 1m\ntraffic: { text_every: 1m }\nnodes:\n"
                       "  - { count: 3, area: 500m, firmware: " STAND_IN " }\n"
                       "  - { count: 3, area: 500m }\n";
    const Outcome stepped = outcome_of((Plan){ .real_yaml = yaml, .longest_step_us = SECOND_US });
    cr_assert_eq(stepped.digest, outcome_of((Plan){ .real_yaml = yaml }).digest);
    cr_assert(stepped.is_prompt);
}

Test(steps, an_injected_event_is_as_if_the_scenario_had_it)
{
    const struct {
        const char *yaml;
        ScenarioEvent event;
    } cases[] = {
        { "events: [{ at: 0, nodes: n-2, do: text }]", { 0, 1, ACTION_TEXT, .to = EVERY_NODE } },
        { "events: [{ at: 77m, nodes: n-1, do: power-off }]",
          { 77 * MINUTE_US, 0, .action = ACTION_POWER_OFF } },
        { "events: [{ at: 1m, nodes: gate, do: backhaul-down }]",
          { MINUTE_US, 8, .action = ACTION_BACKHAUL_DOWN } },
    };
    const uint64_t plain = outcome_of((Plan){ 0 }).digest;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const uint64_t written = outcome_of((Plan){ .more_yaml = cases[i].yaml }).digest;
        cr_assert_neq(written, plain);
        cr_assert_eq(outcome_of((Plan){ .injected = &cases[i].event }).digest, written, "%s",
                     cases[i].yaml);
    }
}

Test(steps, a_bandwidth_that_only_simgrid_knows_moves_the_records)
{
    /* The message that brings the first points has 10 to 1,000 bytes, each of which now takes 8 ms.
     */
    const int64_t later_us =
        outcome_of((Plan){ .more_yaml = "defaults: { backhaul_kbps: 1 }" }).first_in_database_us -
        outcome_of((Plan){ 0 }).first_in_database_us;
    cr_assert(later_us > 80 * MILLISECOND_US && later_us < 8 * SECOND_US, "%g s", later_us / 1e6);
}
