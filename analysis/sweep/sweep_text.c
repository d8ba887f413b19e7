#include "analysis/sweep/sweep_text.h"

#include "analysis/formats/values.h"
#include "analysis/sweep/sweep_summary.h"
#include "inputs/text/text.h"

#define ROWS_MAX 60
#define FINDINGS_MAX 6

static const json_t *unmet_at(const json_t *sweep, size_t point)
{
    return json_object_get(json_array_get(json_object_get(sweep, "points"), point), "unmet");
}

static bool holds_at(const json_t *sweep, size_t point)
{
    return !sweep_summary_failed_at(sweep, point) && !json_array_size(unmet_at(sweep, point));
}

/* "5 (12 players)", with the players only if they change along the axis. */
static void append_place(GString *text, const json_t *sweep, size_t point, size_t stride)
{
    const size_t last = json_array_size(json_object_get(sweep, "points")) - stride + point % stride;
    g_string_append(text, sweep_summary_value(sweep, point, 0));
    const double players = sweep_summary_estimate(sweep, "nara.players", point).value;
    if (!isnan(players) &&
        fabs(sweep_summary_estimate(sweep, "nara.players", point % stride).value -
             sweep_summary_estimate(sweep, "nara.players", last).value) > 0) {
        g_string_append_printf(text, " (%.0f player%s)", players, round(players) == 1 ? "" : "s");
    }
}

static void append_miss(GString *text, const json_t *sweep, size_t point, size_t stride)
{
    g_string_append(text, " At ");
    append_place(text, sweep, point, stride);
    if (sweep_summary_failed_at(sweep, point)) {
        g_string_append(text, ", a run failed.");
    } else {
        g_string_append_printf(text, ", %s is not met.",
                               json_string_value(json_array_get(unmet_at(sweep, point), 0)));
    }
}

/* The points along the first axis are `first`, `first + stride`... */
static char *describe_line(const json_t *sweep, size_t first, size_t stride)
{
    const size_t end = json_array_size(json_object_get(sweep, "points"));
    g_autofree char *label = sweep_summary_label(sweep, first, 1);
    GString *text = g_string_new(NULL);
    g_string_printf(text, *label ? "With %s, the expectations hold " : "%sThe expectations hold ",
                    label);
    const size_t opening = text->len;
    size_t first_miss = end;
    for (size_t point = first; point < end; point += stride) {
        if (!holds_at(sweep, point)) {
            first_miss = MIN(first_miss, point);
            continue;
        }
        /* Words have no order, so each is listed. */
        const bool is_word = !g_ascii_isdigit(*sweep_summary_value(sweep, point, 0));
        const bool begins = is_word || point == first || !holds_at(sweep, point - stride);
        const bool ends = point + stride >= end || !holds_at(sweep, point + stride);
        if (text->len == opening) {
            g_string_append_printf(text, "for %s=", sweep_summary_key(sweep, 0));
        } else if (begins || ends) {
            g_string_append(text, begins ? ", " : " to ");
        }
        if (begins || ends) {
            append_place(text, sweep, point, stride);
        }
    }
    g_string_append(text, text->len == opening ? "nowhere." : ".");
    if (first_miss < end) {
        append_miss(text, sweep, first_miss, stride);
    }
    return g_string_free(text, FALSE);
}

json_t *sweep_findings(const json_t *sweep)
{
    const json_t *axis = json_array_get(json_object_get(sweep, "axes"), 0);
    const size_t stride = json_array_size(json_object_get(sweep, "points")) /
                          json_array_size(json_object_get(axis, "values"));
    const bool is_wanted =
        stride <= FINDINGS_MAX && json_array_size(json_object_get(sweep, "expect"));
    json_t *findings = json_array();
    for (size_t first = 0; is_wanted && first < stride; first++) {
        g_autofree char *sentence = describe_line(sweep, first, stride);
        json_array_append_new(findings, value_taking_text(text_printable(sentence)));
    }
    if (json_object_get(sweep, "caution")) {
        json_array_append(findings, json_object_get(sweep, "caution"));
    }
    return findings;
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

static void append_axis(GPtrArray *lines, const json_t *sweep, size_t axis)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(cells, text_printable(sweep_summary_key(sweep, axis)));
    for (size_t point = 0; cells->len < lines->len; point++) {
        g_ptr_array_add(cells, text_printable(sweep_summary_value(sweep, point, axis)));
    }
    append_column(lines, cells);
}

static void append_metric(GPtrArray *lines, const json_t *sweep, const SweepHeadline *headline,
                          bool is_asked_for)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    bool has_data = false;
    g_ptr_array_add(cells, g_strdup(headline->heading));
    for (size_t point = 0; cells->len < lines->len; point++) {
        const Estimate estimate = sweep_summary_estimate(sweep, headline->metric, point);
        GString *cell = g_string_new("-");
        if (!isnan(estimate.value)) {
            g_string_printf(cell, "%.*f", headline->decimals, estimate.value);
            has_data = true;
        }
        if (estimate.margin > 0) {
            g_string_append_printf(cell, " ± %.*f", headline->decimals, estimate.margin);
        }
        g_ptr_array_add(cells, g_string_free(cell, FALSE));
    }
    if (has_data || is_asked_for) {
        append_column(lines, cells);
    }
}

/* With three significant digits in its greatest figure. */
static void append_shown(GPtrArray *lines, const json_t *sweep, const char *metric)
{
    double greatest = 0;
    for (size_t point = 0; point + 1 < lines->len; point++) {
        const Estimate estimate = sweep_summary_estimate(sweep, metric, point);
        greatest = fmax(greatest, fmax(fabs(estimate.value), estimate.margin));
    }
    const int decimals = greatest > 0 ? (int)fmax(2 - floor(log10(greatest)), 0) : 0;
    g_autofree char *heading = text_printable(metric);
    append_metric(lines, sweep, &(SweepHeadline){ metric, heading, decimals }, true);
}

static void append_verdicts(GPtrArray *lines, const json_t *sweep)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    bool has_data = false;
    g_ptr_array_add(cells, "Limits");
    for (size_t point = 0; cells->len < lines->len; point++) {
        const char *result = json_string_value(
            json_object_get(json_array_get(json_object_get(sweep, "points"), point), "verdict"));
        has_data |= result != NULL;
        g_ptr_array_add(cells, (char *)(result ? result : "-"));
    }
    if (has_data) {
        append_column(lines, cells);
    }
}

static void append_remarks(GPtrArray *lines, const json_t *sweep)
{
    const bool has_expectations = json_array_size(json_object_get(sweep, "expect")) > 0;
    g_string_append(lines->pdata[0], has_expectations ? "Expect" : "");
    for (size_t point = 0; point + 1 < lines->len; point++) {
        GString *line = lines->pdata[point + 1];
        if (sweep_summary_failed_at(sweep, point)) {
            g_string_append_printf(line, "%zu failed", sweep_summary_failed_at(sweep, point));
        } else if (has_expectations) {
            g_string_append(line, holds_at(sweep, point) ? "met" : "not met");
        }
    }
}

char *sweep_to_text(const json_t *sweep)
{
    const size_t points = json_array_size(json_object_get(sweep, "points"));
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    while (lines->len <= MIN(points, ROWS_MAX)) {
        g_ptr_array_add(lines, g_string_new(NULL));
    }
    for (size_t axis = 0; sweep_summary_key(sweep, axis); axis++) {
        append_axis(lines, sweep, axis);
    }
    for (size_t i = 0; i < SWEEP_HEADLINE_COUNT; i++) {
        append_metric(lines, sweep, &sweep_headlines[i], false);
    }
    const json_t *shown = json_object_get(sweep, "shown");
    for (size_t i = 0; i < json_array_size(shown); i++) {
        append_shown(lines, sweep, json_string_value(json_array_get(shown, i)));
    }
    append_verdicts(lines, sweep);
    append_remarks(lines, sweep);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *line = g_string_free(lines->pdata[i], FALSE);
        g_string_append_printf(text, "%s\n", g_strchomp(line));
    }
    if (points > ROWS_MAX) {
        g_string_append_printf(text, "and %zu more points\n", points - ROWS_MAX);
    }
    const json_t *findings = json_object_get(sweep, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        g_string_append_printf(text, "%s%s\n", i ? "" : "\n",
                               json_string_value(json_array_get(findings, i)));
    }
    return g_string_free(text, FALSE);
}
