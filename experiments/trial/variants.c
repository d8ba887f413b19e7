#include "experiments/trial/variants.h"

#include "experiments/processes/progress.h"
#include "experiments/trial/calibration.h"
#include "experiments/trial/trial.h"

static char *calibration_as_override(const Calibration *calibration)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "calibration={scale: %g, mesh_digest: %.0f", calibration->scale,
                    calibration->mesh_digest);
    if (!isnan(calibration->matched_percent)) {
        g_string_append_printf(text, ", matched_percent: %g", calibration->matched_percent);
    }
    return g_string_free(g_string_append_c(text, '}'), FALSE);
}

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
    g_autofree char *calibration = calibration_as_override(&base->calibration);
    const char *const found[] = { scale, "calibrated=true", calibration, NULL };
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
