#include "experiments/trial/variants.h"

#include "experiments/processes/progress.h"
#include "experiments/trial/calibration.h"
#include "experiments/trial/trial.h"

Variants *variants_new(const ScenarioSource *source, GError **error)
{
    /* A variant may bring the core that knows them. */
    g_autoptr(GPtrArray) unknown = g_ptr_array_new_with_free_func(g_free);
    ScenarioSource lenient = *source;
    lenient.unknown_game_settings = unknown;
    g_autoptr(Scenario) base = scenario_load(&lenient, error);
    const double stated_scale = base ? base->background_scale : 0;
    if (!base || !calibration_apply(base, source, false, error)) {
        return NULL;
    }
    g_autofree char *scale = g_strdup_printf("background_scale=%g", base->background_scale);
    g_autofree char *matched =
        g_strdup_printf("calibration.matched_percent=%g", base->calibration.matched_percent);
    const char *const found[] = { scale, "calibrated=true",
                                  isnan(base->calibration.matched_percent) ? NULL : matched, NULL };
    const bool is_found = base->background_scale != stated_scale;
    if (is_found) {
        progress_note("%s matches what the nodes reported, and holds for every run", scale);
    }
    Variants *variants = g_new(Variants, 1);
    *variants = (Variants){ g_steal_pointer(&base), *source };
    variants->source.overrides =
        (const char *const *)words_join(source->overrides, is_found ? found : NULL);
    return variants;
}

void variants_free(Variants *variants)
{
    scenario_free(variants->base);
    g_strfreev((char **)variants->source.overrides);
    g_free(variants);
}
