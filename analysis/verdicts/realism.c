#include "analysis/verdicts/realism.h"

#include "analysis/metrics/metrics.h"
#include "analysis/metrics/statistics.h"
#include "analysis/verdicts/expect.h"

#define BUDGET_POINTS 2 /* What the game may take of utilisation, reach and delivery. */
/* A simulated load is far from the reported one if it misses by both of these. */
#define FAR_SHARE 0.2
#define FAR_POINTS 1

const Environment environments[] = {
    { "hopeful", PROPAGATION_RURAL },
    { "gloomy", PROPAGATION_URBAN },
    { 0 },
};

/* Without `blocks`, of what they reported. */
static double median_over_reporters(const Scenario *scenario, const Blocks *blocks)
{
    g_autofree double *percents = g_new(double, scenario->node_count);
    size_t count = 0;
    for (uint32_t node = 0; node < scenario->node_count; node++) {
        const double reported = scenario->nodes[node].reported_percent;
        percents[count] =
            blocks ? series_value(&blocks->nodes[node].utilization_percent) : reported;
        count += !isnan(reported) && !isnan(percents[count]);
    }
    return median(percents, count);
}

double realism_reported_percent(const Scenario *scenario)
{
    return median_over_reporters(scenario, NULL);
}

void realism_summarize(const Scenario *scenario, const Blocks *blocks, Summary *summary)
{
    summary_set(summary, realism_reported_percent(scenario), "channel.reported_percent");
    summary_set(summary, median_over_reporters(scenario, blocks),
                "channel.utilization_reporters_percent");
    summary_set(summary, scenario->background_scale > 0 ? scenario->background_scale : 1,
                "background.scale");
}

/* Delivery is noisy, so a cost counts as too high only if its whole interval is. */
static bool is_within_budget(const Summary *summary)
{
    bool is_within = !(summary_get(summary, "cost.utilization_points") > BUDGET_POINTS);
    static const char *const noisy[] = { "cost.reach_points", "cost.direct_points" };
    for (size_t i = 0; i < G_N_ELEMENTS(noisy); i++) {
        is_within &= !(summary_get(summary, "%s", noisy[i]) -
                           summary_get(summary, INTERVAL_PREFIX "%s", noisy[i]) >
                       BUDGET_POINTS);
    }
    return is_within;
}

/* The reported load is of a mesh without the game. */
static double simulated_percent(const Summary *summary)
{
    const double twin =
        summary_get(summary, BASELINE_PREFIX "channel.utilization_reporters_percent");
    return isnan(twin) ? summary_get(summary, "channel.utilization_reporters_percent") : twin;
}

void realism_add_environment(Summary *summary, const Scenario *scenario,
                             const Environment *environment, const Summary *result)
{
    static const char *const copied[] = { "cost.utilization_points", "cost.reach_points",
                                          "cost.direct_points",      "cost.battery_percent",
                                          "links.largest_piece",     "background.scale" };
    const char *name = environment->name;
    for (size_t i = 0; i < G_N_ELEMENTS(copied); i++) {
        summary_set(summary, summary_get(result, "%s", copied[i]), "bracket.%s.%s", name,
                    strchr(copied[i], '.') + 1);
    }
    summary_set(summary, simulated_percent(result), "bracket.%s.reporters_percent", name);
    summary_set(summary, is_within_budget(result), "bracket.%s.within_budget", name);

    unsigned changed = 0;
    for (guint i = 0; i < scenario->expectations->len; i++) {
        const Expectation *expectation = &g_array_index(scenario->expectations, Expectation, i);
        changed +=
            !g_str_has_prefix(expectation->metric, BRACKET_PREFIX) &&
            expectation_is_met(expectation, result) != expectation_is_met(expectation, summary);
    }
    summary_set(summary, changed, "bracket.%s.expectations_changed", name);
    const bool holds = summary_get(summary, "bracket.holds") != 0 && changed == 0 &&
                       is_within_budget(result) == is_within_budget(summary);
    /* Where nobody hears anybody there is no verdict that could hold. */
    const bool is_empty = summary_get(summary, "links.count") == 0;
    summary_set(summary, holds && is_empty ? NAN : holds, "bracket.holds");
}

static bool is_far(double simulated, double reported)
{
    return fabs(simulated - reported) > fmax(FAR_POINTS, FAR_SHARE * reported);
}

void realism_add_cautions(const Summary *summary, GPtrArray *cautions)
{
    const double reported = summary_get(summary, "channel.reported_percent");
    const double simulated = simulated_percent(summary);
    if (is_far(simulated, reported)) {
        g_ptr_array_add(
            cautions,
            g_strdup_printf("The simulated mesh is %s than the real one: %.1f %% busy, where its "
                            "nodes report %.1f %%. Check the antennas' heights, the propagation "
                            "model and background_scale.",
                            simulated < reported ? "calmer" : "busier", simulated, reported));
    }
    if (summary_get(summary, "bracket.holds") == 0) {
        g_ptr_array_add(cautions, g_strdup("The verdict depends on how well the nodes hear each "
                                           "other, which is not known. Measure some links."));
    }
}

static char *format_points(double points)
{
    return isnan(points) ? g_strdup("-") : g_strdup_printf("%+.2f", points);
}

static char *describe_environment(const Summary *summary, const Environment *environment)
{
    const char *name = environment->name;
    g_autofree char *channel =
        format_points(summary_get(summary, "bracket.%s.utilization_points", name));
    g_autofree char *reach = format_points(summary_get(summary, "bracket.%s.reach_points", name));
    const double load = summary_get(summary, "bracket.%s.reporters_percent", name);
    GString *line = g_string_new(NULL);
    g_string_printf(line, "  %s (%s): %s; channel %s, reach %s points; largest piece %.0f", name,
                    propagation_models[environment->model].name,
                    summary_get(summary, "bracket.%s.within_budget", name) ? "within" : "over",
                    channel, reach, summary_get(summary, "bracket.%s.largest_piece", name));
    const double changed = summary_get(summary, "bracket.%s.expectations_changed", name);
    if (changed > 0) {
        g_string_append_printf(line, "; %.0f of the expectations would turn out otherwise",
                               changed);
    }
    if (is_far(load, summary_get(summary, "channel.reported_percent"))) {
        g_string_append_printf(line, "; %.1f %% busy, unlike the real mesh", load);
    }
    return g_string_free(line, FALSE);
}

void realism_add_lines(const Summary *summary, GPtrArray *lines)
{
    const double reported = summary_get(summary, "channel.reported_percent");
    if (!isnan(reported)) {
        g_ptr_array_add(lines,
                        g_strdup_printf("Median utilisation: %.1f %% reported, %.1f %% simulated, "
                                        "with the background at %g times its usual rate.",
                                        reported, simulated_percent(summary),
                                        summary_get(summary, "background.scale")));
    }
    const double holds = summary_get(summary, "bracket.holds");
    if (isnan(holds)) {
        return;
    }
    const bool is_unproven =
        is_within_budget(summary) && isnan(summary_get(summary, "cost.reach_points"));
    g_ptr_array_add(lines,
                    g_strdup_printf("The game is %s its budget of %d points here%s. The "
                                    "verdict %s a hopeful and a gloomy environment:",
                                    is_within_budget(summary) ? "within" : "over", BUDGET_POINTS,
                                    is_unproven ? " in utilisation; reach is unknown" : "",
                                    holds ? "holds in both" : "does not hold in both"));
    for (const Environment *environment = environments; environment->name; environment++) {
        g_ptr_array_add(lines, describe_environment(summary, environment));
    }
}
