#include "experiments/bracket.h"

#include "analysis/verdicts/realism.h"
#include "analysis/verdicts/verdict.h"
#include "experiments/calibration.h"

#include <math.h>

static bool is_wanted(const Trial *trial, const Summary *summary)
{
    const Scenario *scenario = trial->scenario;
    const bool is_unknown = scenario->has_imported_nodes && !scenario->measured.is_fitted &&
                            !verdict_is_too_short(summary);
    return trial->has_twin && scenario->propagation.model == PROPAGATION_SUBURBAN &&
           (scenario->bracket == BRACKET_AUTO ? is_unknown : scenario->bracket == BRACKET_ALWAYS);
}

bool bracket_add(const Trial *trial, Summary *summary, GError **error)
{
    if (!is_wanted(trial, summary)) {
        return true;
    }
    for (const Environment *environment = environments; environment->name; environment++) {
        Scenario scenario = *trial->scenario;
        scenario.propagation.model = environment->model;
        /* What the nodes reported is a fact, whatever the environment. */
        if (scenario.is_calibrated && !isnan(realism_reported_percent(&scenario)) &&
            !calibration_find_scale(&scenario, &scenario.background_scale, error)) {
            return false;
        }
        const Trial other = { .source = trial->source,
                              .scenario = &scenario,
                              .seeds = trial->seeds,
                              .jobs = trial->jobs,
                              .has_twin = true };
        g_autoptr(Summary) result = trial_run(&other, error);
        if (!result) {
            return false;
        }
        realism_add_environment(summary, trial->scenario, environment, result);
    }
    return true;
}
