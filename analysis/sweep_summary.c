#include "analysis/sweep_summary.h"

#include "analysis/expect.h"
#include "analysis/metrics.h"
#include "analysis/statistics.h"
#include "sim/scenario/text.h"

#define TEXT_ROWS_MAX 60

json_t *sweep_summary_new(const char *name, unsigned seeds)
{
    return json_pack("{s:i, s:s, s:i, s:[], s:{}, s:[], s:[]}", "sweep_format", SWEEP_FORMAT,
                     "name", name, "seeds", (int)seeds, "axes", "metrics", "expect", "points");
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
    for (guint i = 0; i < scenario->expectations->len; i++) {
        const Expectation *expectation = &g_array_index(scenario->expectations, Expectation, i);
        g_autofree char *text = expectation_describe(expectation);
        add_metric(metrics, expectation->metric);
        json_array_append_new(json_object_get(sweep, "expect"),
                              json_pack("{s:s, s:f, s:s}", "metric", expectation->metric, "limit",
                                        expectation->value, "text", text));
    }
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
        /* A cost has an interval even from one seed. */
        g_autofree char *interval = g_strconcat(INTERVAL_PREFIX, name, NULL);
        if (json_object_get(mean, interval)) {
            estimate.margin = summary_get(mean, "%s", interval);
        }
        json_array_append_new(json_object_get(metric, "mean"), number_or_null(estimate.value));
        json_array_append_new(json_object_get(metric, "ci95"), number_or_null(estimate.margin));
    }
}

void sweep_summary_add_point(json_t *sweep, const Scenario *scenario, const GPtrArray *summaries)
{
    json_t *points = json_object_get(sweep, "points");
    if (!json_array_size(points)) {
        choose_metrics(sweep, scenario);
    }
    g_autoptr(Summary) mean = summaries->len ? summary_of_seeds(summaries) : NULL;
    add_figures(json_object_get(sweep, "metrics"), summaries, mean);
    json_t *unmet = json_array();
    for (guint i = 0; mean && i < scenario->expectations->len; i++) {
        const Expectation *expectation = &g_array_index(scenario->expectations, Expectation, i);
        if (!expectation_is_met(expectation, mean)) {
            g_autofree char *text = expectation_describe(expectation);
            json_array_append_new(unmet, json_string(text));
        }
    }
    json_array_append_new(points,
                          json_pack("{s:i, s:o}", "runs", (int)summaries->len, "unmet", unmet));
}

static size_t failed_runs_at(const json_t *sweep, size_t index)
{
    const json_t *point = json_array_get(json_object_get(sweep, "points"), index);
    return json_integer_value(json_object_get(sweep, "seeds")) -
           json_integer_value(json_object_get(point, "runs"));
}

size_t sweep_summary_failed_runs(const json_t *sweep)
{
    size_t failed = 0;
    for (size_t i = 0; i < json_array_size(json_object_get(sweep, "points")); i++) {
        failed += failed_runs_at(sweep, i);
    }
    return failed;
}

/* The table is built a column at a time, into its lines. The first cell is the heading. */
static void append_column(GPtrArray *lines, const GPtrArray *cells)
{
    glong width = 0;
    for (guint i = 0; i < cells->len; i++) {
        width = MAX(width, g_utf8_strlen(cells->pdata[i], -1));
    }
    for (guint i = 0; i < cells->len; i++) {
        g_string_append_printf(lines->pdata[i], "%*s%s  ",
                               (int)(width - g_utf8_strlen(cells->pdata[i], -1)), "",
                               (const char *)cells->pdata[i]);
    }
}

static void append_axes(GPtrArray *lines, const json_t *sweep)
{
    const json_t *axes = json_object_get(sweep, "axes");
    size_t stride = json_array_size(json_object_get(sweep, "points"));
    for (size_t i = 0; i < json_array_size(axes); i++) {
        const json_t *axis = json_array_get(axes, i);
        const json_t *values = json_object_get(axis, "values");
        g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(cells, text_printable(json_string_value(json_object_get(axis, "key"))));
        stride /= json_array_size(values);
        for (size_t point = 0; cells->len < lines->len; point++) {
            const json_t *value = json_array_get(values, point / stride % json_array_size(values));
            g_ptr_array_add(cells, text_printable(json_string_value(value)));
        }
        append_column(lines, cells);
    }
}

static void append_metric(GPtrArray *lines, const json_t *sweep, const char *name,
                          const char *heading, int decimals)
{
    const json_t *metric = json_object_get(json_object_get(sweep, "metrics"), name);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    bool has_data = false;
    g_ptr_array_add(cells, g_strdup(heading));
    for (size_t point = 0; cells->len < lines->len; point++) {
        const json_t *mean = json_array_get(json_object_get(metric, "mean"), point);
        const json_t *margin = json_array_get(json_object_get(metric, "ci95"), point);
        GString *cell = g_string_new("-");
        if (json_is_number(mean)) {
            g_string_printf(cell, "%.*f", decimals, json_number_value(mean));
            has_data = true;
        }
        if (json_number_value(margin) > 0) {
            g_string_append_printf(cell, " ± %.*f", decimals, json_number_value(margin));
        }
        g_ptr_array_add(cells, g_string_free(cell, FALSE));
    }
    if (has_data) {
        append_column(lines, cells);
    }
}

static void append_remark(GString *line, const json_t *sweep, size_t index)
{
    const json_t *point = json_array_get(json_object_get(sweep, "points"), index);
    const json_t *unmet = json_object_get(point, "unmet");
    if (failed_runs_at(sweep, index)) {
        g_string_append_printf(line, "%zu failed", failed_runs_at(sweep, index));
    } else if (json_array_size(json_object_get(sweep, "expect"))) {
        g_string_append(line, json_array_size(unmet) ? "not met" : "met");
    }
}

char *sweep_summary_to_text(const json_t *sweep)
{
    const size_t points = json_array_size(json_object_get(sweep, "points"));
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    while (lines->len <= MIN(points, TEXT_ROWS_MAX)) {
        g_ptr_array_add(lines, g_string_new(NULL));
    }
    append_axes(lines, sweep);
    append_metric(lines, sweep, "nara.players", "Players", 0);
    append_metric(lines, sweep, "channel.utilization_mean_percent", "Busy, %", 1);
    append_metric(lines, sweep, "cost.utilization_points", "Game's points", 2);
    append_metric(lines, sweep, "text.reach_percent", "Reach, %", 1);
    append_metric(lines, sweep, "nara.battles_per_player_day", "Battles a day", 1);
    if (json_array_size(json_object_get(sweep, "expect"))) {
        g_string_append(lines->pdata[0], "Expect");
    }
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        if (i > 0) {
            append_remark(lines->pdata[i], sweep, i - 1);
        }
        g_autofree char *line = g_string_free(lines->pdata[i], FALSE);
        g_string_append_printf(text, "%s\n", g_strchomp(line));
    }
    if (points > TEXT_ROWS_MAX) {
        g_string_append_printf(text, "and %zu more points\n", points - TEXT_ROWS_MAX);
    }
    return g_string_free(text, FALSE);
}
