#include "analysis/sweep/sweep_summary.h"

#include "analysis/metrics/metrics.h"
#include "analysis/report/page.h"
#include "analysis/verdicts/expect.h"
#include "analysis/verdicts/realism.h"
#include "analysis/verdicts/seeds.h"

const SweepHeadline sweep_headlines[SWEEP_HEADLINE_COUNT] = {
    { "nara.players", "Players", 0 },
    { "channel.utilization_mean_percent", "Busy, %", 1 },
    { "cost.utilization_points", "Cost, points", 2 },
    { "text.reach_percent", "Reach, %", 1 },
    { "nara.battles_per_mean_player_day", "Battles a day", 1 },
};

json_t *sweep_summary_new(const char *name, unsigned seeds)
{
    json_t *sweep = page_data_new("sweep", name);
    json_object_update_new(sweep,
                           json_pack("{s:i, s:[], s:{}, s:[], s:[], s:[]}", "seeds", (int)seeds,
                                     "axes", "metrics", "shown", "expect", "points"));
    return sweep;
}

void sweep_summary_add_axis(json_t *sweep, const char *key, const char *const *values)
{
    json_t *list = json_array();
    for (const char *const *value = values; *value; value++) {
        json_array_append_new(list, json_string(*value));
    }
    json_array_append_new(json_object_get(sweep, "axes"),
                          json_pack("{s:s, s:o}", "key", key, "values", list));
}

static void add_metric(json_t *metrics, const char *name)
{
    const Metric *metric = metric_find(name);
    if (!json_object_get(metrics, name)) {
        json_object_set_new(metrics, name,
                            json_pack("{s:s, s:s, s:[], s:[]}", "unit", metric->unit, "meaning",
                                      metric->meaning, "mean", "ci95"));
    }
}

/* The first point decides which metrics there are, and which limits the charts show. */
static void choose_metrics(json_t *sweep, const Scenario *scenario)
{
    json_t *metrics = json_object_get(sweep, "metrics");
    g_autoptr(GPtrArray) names = metric_names(scenario);
    for (guint i = 0; i < names->len; i++) {
        if (metric_is_main(names->pdata[i])) {
            add_metric(metrics, names->pdata[i]);
        }
    }
    const json_t *shown = json_object_get(sweep, "shown");
    for (size_t i = 0; i < json_array_size(shown); i++) {
        add_metric(metrics, json_string_value(json_array_get(shown, i)));
    }
    for (guint i = 0; i < scenario->expectations->len; i++) {
        const Expectation *expectation = &g_array_index(scenario->expectations, Expectation, i);
        g_autofree char *text = expectation_describe(expectation);
        add_metric(metrics, expectation->metric);
        json_array_append_new(json_object_get(sweep, "expect"),
                              json_pack("{s:s, s:f, s:s}", "metric", expectation->metric, "limit",
                                        expectation->value, "text", text));
    }
}

void sweep_summary_show(json_t *sweep, const char *metric)
{
    json_array_append_new(json_object_get(sweep, "shown"), json_string(metric));
}

static json_t *number_or_null(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static void add_figures(json_t *metrics, const GPtrArray *summaries, const Summary *mean)
{
    const char *name = NULL;
    json_t *metric = NULL;
    json_object_foreach(metrics, name, metric)
    {
        Estimate estimate = mean ? summary_estimate(summaries, name) : (Estimate){ NAN, NAN };
        /* A cost has an interval even from one seed, and is not always a plain mean. */
        g_autofree char *interval = g_strconcat(INTERVAL_PREFIX, name, NULL);
        if (json_object_get(mean, interval)) {
            estimate =
                (Estimate){ summary_get(mean, "%s", name), summary_get(mean, "%s", interval) };
        }
        json_array_append_new(json_object_get(metric, "mean"), number_or_null(estimate.value));
        json_array_append_new(json_object_get(metric, "ci95"), number_or_null(estimate.margin));
    }
}

void sweep_summary_add_point(json_t *sweep, const Scenario *scenario, const GPtrArray *summaries,
                             const GPtrArray *node_costs)
{
    json_t *points = json_object_get(sweep, "points");
    if (!json_array_size(points)) {
        choose_metrics(sweep, scenario);
    }
    g_autoptr(Summary) mean =
        summaries->len ? seeds_summarize(scenario, summaries, node_costs) : NULL;
    g_autofree char *caution = mean ? realism_doubt_bracket(scenario, mean) : NULL;
    if (caution) {
        json_object_set_new(sweep, "caution", json_string(caution));
    }
    add_figures(json_object_get(sweep, "metrics"), summaries, mean);
    json_t *unmet = json_array();
    for (guint i = 0; mean && i < scenario->expectations->len; i++) {
        const Expectation *expectation = &g_array_index(scenario->expectations, Expectation, i);
        if (!expectation_is_met(expectation, mean)) {
            g_autofree char *text = expectation_describe(expectation);
            json_array_append_new(unmet, json_string(text));
        }
    }
    json_array_append_new(
        points, json_pack("{s:i, s:o, s:s?}", "runs", (int)summaries->len, "unmet", unmet,
                          "verdict", mean ? summary_get_text(mean, "verdict.result") : NULL));
}

size_t sweep_summary_failed_at(const json_t *sweep, size_t index)
{
    const json_t *point = json_array_get(json_object_get(sweep, "points"), index);
    return json_integer_value(json_object_get(sweep, "seeds")) -
           json_integer_value(json_object_get(point, "runs"));
}

size_t sweep_summary_failed_runs(const json_t *sweep)
{
    size_t failed = 0;
    for (size_t i = 0; i < json_array_size(json_object_get(sweep, "points")); i++) {
        failed += sweep_summary_failed_at(sweep, i);
    }
    return failed;
}

size_t sweep_summary_broken_points(const json_t *sweep)
{
    size_t broken = 0;
    for (size_t i = 0; i < json_array_size(json_object_get(sweep, "points")); i++) {
        broken += sweep_summary_estimate(sweep, "invariants.broken", i).value > 0;
    }
    return broken;
}

const char *sweep_summary_value(const json_t *sweep, size_t point, size_t axis)
{
    const json_t *axes = json_object_get(sweep, "axes");
    for (size_t later = json_array_size(axes) - 1;; later--) {
        const json_t *values = json_object_get(json_array_get(axes, later), "values");
        if (later == axis) {
            return json_string_value(json_array_get(values, point % json_array_size(values)));
        }
        point /= json_array_size(values);
    }
}

const char *sweep_summary_key(const json_t *sweep, size_t axis)
{
    return json_string_value(
        json_object_get(json_array_get(json_object_get(sweep, "axes"), axis), "key"));
}

char *sweep_summary_label(const json_t *sweep, size_t point, size_t first_axis)
{
    GString *label = g_string_new(NULL);
    for (size_t axis = first_axis; sweep_summary_key(sweep, axis); axis++) {
        g_string_append_printf(label, "%s%s=%s", label->len ? " " : "",
                               sweep_summary_key(sweep, axis),
                               sweep_summary_value(sweep, point, axis));
    }
    return g_string_free(label, FALSE);
}

Estimate sweep_summary_estimate(const json_t *sweep, const char *name, size_t point)
{
    const json_t *metric = json_object_get(json_object_get(sweep, "metrics"), name);
    const json_t *mean = json_array_get(json_object_get(metric, "mean"), point);
    const json_t *margin = json_array_get(json_object_get(metric, "ci95"), point);
    return (Estimate){ number_or_nan(mean), number_or_nan(margin) };
}
