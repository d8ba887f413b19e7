/* The verdict with its table and remarks. The terminal and the report show the same words. */
#include "analysis/metrics/metrics.h"
#include "analysis/verdicts/remarks.h"
#include "analysis/verdicts/verdict.h"
#include "inputs/text/quantity.h"
#include "inputs/text/text.h"

static char *format_figure(const Summary *summary, const char *prefix, const char *name)
{
    const double value = name ? summary_get(summary, "%s%s", prefix, name) : NAN;
    return isnan(value) ? g_strdup("-")
                        : g_strdup_printf("%.2f %s", value, metric_find(name)->unit);
}

static char *format_cost(const CostRow *row, Judgement judgement)
{
    const Estimate cost = judgement.cost;
    const int decimals = cost_decimals(cost, judgement.limit);
    const double value =
        fabs(cost.value) < pow(10, -decimals) / 2 ? 0 : cost.value; /* Not "-0.00". */
    const char *unit = metric_find(row->cost)->unit;
    if (isnan(cost.value)) {
        return g_strdup("-");
    }
    return isnan(cost.margin)
               ? g_strdup_printf("%+.*f %s", decimals, value, unit)
               : g_strdup_printf("%+.*f ± %.*f %s", decimals, value, decimals, cost.margin, unit);
}

typedef struct {
    const char *words;
    const char *tone; /* The page colours "over" and "near". */
} Badge;

static Badge badge_of(const CostRow *row, Judgement judgement, const Verdict *verdict)
{
    if (isnan(judgement.cost.value)) {
        return (Badge){ row->is_of_batteries ? "no such battery" : "no data", "none" };
    }
    if (judgement.result == RESULT_OVER) {
        return (Badge){ "OVER", "over" };
    }
    if (judgement.result == RESULT_UNCLEAR) {
        return isnan(judgement.cost.margin) ? (Badge){ "too little data", "none" }
                                            : (Badge){ "cannot tell", "near" };
    }
    if (judgement.is_near) {
        return (Badge){ "near", "near" };
    }
    return isinf(judgement.limit) || verdict->is_in_grave_doubt ? (Badge){ "", "none" }
                                                                : (Badge){ "within", "within" };
}

static json_t *row_to_json(const CostRow *row, const Scenario *scenario, const Summary *summary,
                           const Verdict *verdict)
{
    const Judgement judgement = limits_judge_row(row, &scenario->limits, summary);
    const bool has_twin = verdict_has_twin(summary);
    const Badge badge = has_twin ? badge_of(row, judgement, verdict) : (Badge){ "", "none" };
    const bool lacks_battery = has_twin && row->is_of_batteries && isnan(judgement.cost.value);
    const char *metric = lacks_battery ? NULL : row->metric;
    g_autofree char *without = format_figure(summary, BASELINE_PREFIX, metric);
    g_autofree char *with = format_figure(summary, "", metric);
    g_autofree char *amount = format_cost(row, judgement);
    g_autofree char *limit = isinf(judgement.limit) || !has_twin
                                 ? g_strdup("-")
                                 : quantity_format_number(judgement.limit);
    return json_pack("{ss ss* ss ss ss ss ss ss ss}", "label", row->label, "metric", row->metric,
                     "cost", row->cost, "without", without, "with", with, "amount", amount, "limit",
                     limit, "reading", badge.words, "finding", badge.tone);
}

static void append_count(GString *text, const Scenario *scenario, GameMode game, const char *noun)
{
    unsigned count = 0;
    for (uint32_t node = 0; node < scenario->node_count; node++) {
        count += scenario->nodes[node].game == game;
    }
    if (count) {
        g_string_append_printf(text, ", %u %s%s", count, noun, count == 1 ? "" : "s");
    }
}

static char *heading(const Scenario *scenario, const Summary *summary)
{
    const double seeds = summary_get(summary, "run.seeds");
    g_autofree char *duration = quantity_format_duration(scenario->duration_us);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u node%s, %.0f playing", scenario->node_count,
                    scenario->node_count == 1 ? "" : "s", summary_get(summary, "nara.players"));
    append_count(text, scenario, GAME_NODE, "game node");
    append_count(text, scenario, GAME_GATEWAY, "gateway");
    g_autofree char *which =
        seeds > 1 ? g_strdup_printf("mean of %.0f seeds from", seeds) : g_strdup("seed");
    g_string_append_printf(text, ", %s, %s %s, Meshtastic %s", duration, which,
                           summary_get_text(summary, "run.seed"),
                           summary_get_text(summary, "firmware.version"));
    if (scenario->real_node_count > 0) {
        g_string_append_printf(text, " (%u real)", scenario->real_node_count);
    }
    return g_string_free(text, FALSE);
}

static json_t *lines_to_json(const GPtrArray *lines)
{
    json_t *list = json_array();
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *printable = text_printable(lines->pdata[i]);
        json_array_append_new(list, json_string(g_strchomp(printable)));
    }
    return list;
}

json_t *verdict_to_json(const Scenario *scenario, const Summary *summary)
{
    g_auto(Verdict) verdict = verdict_of(scenario, summary);
    json_t *rows = json_array();
    for (const CostRow *row = cost_rows; row->label; row++) {
        if (row->metric || verdict_has_twin(summary)) {
            json_array_append_new(rows, row_to_json(row, scenario, summary, &verdict));
        }
    }
    g_autoptr(GPtrArray) remarks = remarks_new(scenario, summary);
    g_autofree char *facts = heading(scenario, summary);
    g_autofree char *headline = text_printable(verdict.headline);
    return json_pack("{ss ss ss so so so}", "result", result_names[verdict.result], "headline",
                     headline, "heading", facts, "cautions", lines_to_json(verdict.cautions),
                     "rows", rows, "remarks", lines_to_json(remarks));
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void append_lines(GString *text, const char *prefix, const json_t *lines)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        g_string_append_printf(text, "%s%s\n", prefix, json_string_value(json_array_get(lines, i)));
    }
}

static void append_row(GString *text, const json_t *row)
{
    const char *amount = text_at(row, "amount");
    /* printf counts bytes, and "±" has two. */
    const int amount_width = 23 + (int)(strlen(amount) - g_utf8_strlen(amount, -1));
    g_autofree char *line = g_strdup_printf(
        "  %-25s %10s %10s   %-*s %5s  %s", text_at(row, "label"), text_at(row, "without"),
        text_at(row, "with"), amount_width, amount, text_at(row, "limit"), text_at(row, "reading"));
    g_string_append_printf(text, "%s\n", g_strchomp(line));
}

char *verdict_text(const Scenario *scenario, const Summary *summary)
{
    json_auto_t *verdict = verdict_to_json(scenario, summary);
    json_auto_t *titles =
        json_pack("{ss ss ss ss ss ss}", "label", "", "without", "Game off", "with", "Game on",
                  "amount", "Cost (95 % interval)", "limit", "Limit", "reading", "");
    const json_t *rows = json_object_get(verdict, "rows");
    g_autofree char *name = text_printable(scenario->name);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s: %s\n", text_at(verdict, "headline"), name,
                    text_at(verdict, "heading"));
    append_lines(text, "Caution: ", json_object_get(verdict, "cautions"));
    append_row(g_string_append_c(text, '\n'), titles);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        append_row(text, json_array_get(rows, i));
    }
    append_lines(g_string_append_c(text, '\n'), "", json_object_get(verdict, "remarks"));
    return g_string_free(text, FALSE);
}
