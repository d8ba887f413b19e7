#include "experiments/calibration.h"

#include "analysis/verdicts/realism.h"
#include "experiments/trial.h"
#include "models/units.h"

#include <math.h>

#define PROBES_MAX 6
#define PROBE_WARM_UP_US HOUR_US
#define PROBE_US (3 * HOUR_US) /* One cycle of NodeInfo. */
#define CLOSE_SHARE 0.04

typedef struct {
    double scale;
    double percent;
} Probe;

/* The mesh as it was when the file was saved: settled, with no game and none of the events. */
static Summary *run_probe(const Scenario *scenario, double scale, int done, GError **error)
{
    g_autoptr(GArray) no_events = g_array_new(FALSE, FALSE, sizeof(ScenarioEvent));
    g_autofree ScenarioNode *nodes =
        g_memdup2(scenario->nodes, scenario->node_count * sizeof *nodes);
    for (uint32_t i = 0; i < scenario->node_count; i++) {
        nodes[i].game = GAME_NONE;
    }
    Scenario probe = *scenario;
    probe.nodes = nodes;
    probe.events = no_events;
    probe.start = START_SETTLED;
    probe.warm_up_us = PROBE_WARM_UP_US;
    probe.duration_us = PROBE_US;
    probe.sample_every_us = HOUR_US;
    probe.background_scale = scale;
    g_autofree char *activity =
        g_strdup_printf("Matching the reported load as %s (try %d of at most %d)",
                        propagation_models[scenario->propagation.model].name, done + 1, PROBES_MAX);
    return trial_run(&(Trial){ .scenario = &probe, .seeds = 1, .activity = activity }, error);
}

/* The load is taken as a power of the scale. A probe with a scale of 0 is not yet made. */
static double next_scale(Probe below, Probe above, double target_percent)
{
    const Probe from = above.scale ? above : below;
    /* Upward it takes more, since texts stay as they are and busy nodes hold back. */
    double exponent = above.scale ? 1 : 1.3;
    if (below.scale && above.scale && below.percent > 0) {
        exponent = log(above.scale / below.scale) / log(above.percent / below.percent);
    }
    const double scale = from.scale * pow(target_percent / from.percent, exponent);
    return round(100 * fmin(fmax(scale, BACKGROUND_SCALE_MIN), BACKGROUND_SCALE_MAX)) / 100;
}

bool calibration_find_scale(const Scenario *scenario, double *scale, GError **error)
{
    const double target_percent = realism_reported_percent(scenario);
    Probe below = { 0 };
    Probe above = { 0 };
    Probe probe = { .scale = 1 };
    double least_points = INFINITY;
    *scale = 1;
    for (int i = 0; i < PROBES_MAX && probe.scale != below.scale && probe.scale != above.scale;
         i++) {
        g_autoptr(Summary) summary = run_probe(scenario, probe.scale, i, error);
        if (!summary) {
            return false;
        }
        probe.percent = summary_get(summary, "channel.utilization_reporters_percent");
        const double points = fabs(probe.percent - target_percent);
        if (points < least_points) {
            least_points = points;
            *scale = probe.scale;
        }
        if (!(points > CLOSE_SHARE * target_percent)) {
            break;
        }
        *(probe.percent < target_percent ? &below : &above) = probe;
        probe.scale = next_scale(below, above, target_percent);
    }
    return true;
}

bool calibration_apply(Scenario *scenario, GError **error)
{
    double scale = 0;
    if (scenario->background_scale > 0 || isnan(realism_reported_percent(scenario))) {
        return true;
    }
    if (!calibration_find_scale(scenario, &scale, error)) {
        return false;
    }
    scenario_record_scale(scenario, scale);
    return true;
}
