#include "experiments/runner/sources.h"

#include <inttypes.h>

char **words_join(const char *const *first, const char *const *second)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (first) {
        g_strv_builder_addv(builder, (const char **)first);
    }
    if (second) {
        g_strv_builder_addv(builder, (const char **)second);
    }
    return g_strv_builder_end(builder);
}

Scenario *source_load_with_seed(const ScenarioSource *source, uint64_t seed, GError **error)
{
    g_autofree char *assignment = g_strdup_printf("seed=%" PRIu64, seed);
    g_auto(GStrv) overrides = words_join(source->overrides, (const char *[]){ assignment, NULL });
    ScenarioSource changed = *source;
    changed.overrides = (const char *const *)overrides;
    return scenario_load(&changed, error);
}
