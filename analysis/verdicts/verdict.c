#include "analysis/verdicts/verdict.h"

#include "analysis/metrics/metrics.h"
#include "analysis/metrics/statistics.h"
#include "analysis/verdicts/realism.h"
#include "analysis/verdicts/remarks.h"
#include "sim/scenario/quantity.h"
#include "sim/scenario/text.h"

/* With fewer, one lost message moves a share by more than the 2 points that the game may take. */
#define NOTABLE_BATTERY_PERCENT 2
#define ENOUGH_MESSAGES 50

typedef struct {
    const char *label;
    const char *metric; /* NULL if only the cost is known. */
    const char *cost;
    const char *cost_unit;
    const char *messages; /* The metric that counts what the figure rests on, or NULL. */
} Row;

static const Row rows[] = {
    { "Channel busy, mean", "channel.utilization_mean_percent", "cost.utilization_points", "points",
      NULL },
    { "Channel busy, worst node", "channel.utilization_worst_node_percent",
      "cost.worst_node_points", "points", NULL },
    { "Reach of broadcasts", "text.reach_percent", "cost.reach_points", "points",
      "text.broadcasts" },
    { "Direct messages delivered", "text.direct_delivered_percent", "cost.direct_points", "points",
      "text.direct" },
    { "Delay of texts", "text.delay_mean_s", "cost.delay_s", "s", "text.sent" },
    { "Battery life of players", "battery.life_players_h", "cost.battery_percent", "%", NULL },
    { "Battery that pays most", NULL, "cost.battery_worst_percent", "%", NULL },
};

G_GNUC_PRINTF(2, 3) static void add_line(GString *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(g_strchomp(line));
    g_string_append_printf(text, "%s\n", printable);
}

static bool is_too_short(const Summary *summary)
{
    return summary_get(summary, "run.duration_s") < seconds(VERDICT_ENOUGH_HOURS * HOUR_US);
}

static bool has_twin(const Summary *summary)
{
    return summary_get_text(summary, BASELINE_PREFIX "trace.digest") != NULL;
}

/* Sentences that say why the costs may mislead. */
static GPtrArray *cautions_new(const Summary *summary)
{
    GPtrArray *cautions = g_ptr_array_new_with_free_func(g_free);
    const double broadcasts = summary_total(summary, "text.broadcasts");
    const double direct = summary_total(summary, "text.direct");
    if (is_too_short(summary)) {
        g_ptr_array_add(cautions, g_strdup_printf("The run is too short to judge by. Give it %d "
                                                  "hours at least, and better a day.",
                                                  VERDICT_ENOUGH_HOURS));
    }
    if (MIN(broadcasts, direct) < ENOUGH_MESSAGES) {
        g_ptr_array_add(cautions, g_strdup_printf("Too few messages to judge delivery (%.0f "
                                                  "broadcast, %.0f direct; it takes %d of each). "
                                                  "Run longer or add --seeds.",
                                                  broadcasts, direct, ENOUGH_MESSAGES));
    }
    if (summary_get(summary, "links.pieces") > 1) {
        g_ptr_array_add(
            cautions, g_strdup_printf("The mesh is in %g pieces, the largest with %g of its %g "
                                      "nodes. Nodes out of touch make the game look cheaper.",
                                      round(10 * summary_get(summary, "links.pieces")) / 10,
                                      round(10 * summary_get(summary, "links.largest_piece")) / 10,
                                      summary_get(summary, "nodes.count")));
    }
    if (summary_get(summary, "nara.players") == 0) {
        g_ptr_array_add(cautions, g_strdup("Nobody plays, so this says nothing about the game."));
    } else if (summary_get(summary, "nara.battles_finished") == 0) {
        g_ptr_array_add(cautions, g_strdup("No battle finished, so this is not the cost of play."));
    }
    realism_add_cautions(summary, cautions);
    return cautions;
}

static char *format_value(const Summary *summary, const char *prefix, const char *name)
{
    const double value = name ? summary_get(summary, "%s%s", prefix, name) : NAN;
    return isnan(value) ? g_strdup("-")
                        : g_strdup_printf("%.2f %s", value, metric_find(name)->unit);
}

typedef enum { FOUND_WORSE, FOUND_BETTER, FOUND_NOISE, FOUND_NOTHING, FOUND_COUNT } Finding;

typedef struct {
    double value;
    double margin;
    Finding finding;
    const char *doubt; /* Why it should not be taken at its word, or NULL. */
} Cost;

static Cost judge(const Summary *summary, const Row *row)
{
    Cost cost = { summary_get(summary, "%s", row->cost),
                  summary_get(summary, INTERVAL_PREFIX "%s", row->cost), FOUND_NOTHING, NULL };
    if (isnan(cost.value)) {
        cost.doubt = "no data";
    } else if (row->messages && summary_total(summary, "%s", row->messages) < ENOUGH_MESSAGES) {
        cost.doubt = "too few messages to tell";
    } else if (isnan(cost.margin) || is_too_short(summary)) {
        cost.doubt = "too short to tell";
    } else if (fabs(cost.value) <= cost.margin) {
        cost.doubt = "within noise";
        cost.finding = FOUND_NOISE;
    } else {
        cost.finding = cost.value > 0 ? FOUND_WORSE : FOUND_BETTER;
    }
    return cost;
}

/* A narrow interval should not read as none. */
static int decimals_of(Cost cost)
{
    return !(cost.margin >= 0.00005 && cost.margin < 0.02) ? 2 : cost.margin < 0.002 ? 4 : 3;
}

static char *format_amount(Cost cost, const Row *row)
{
    const int decimals = decimals_of(cost);
    if (cost.finding != FOUND_NOTHING) {
        return g_strdup_printf("%+.*f ± %.*f %s", decimals, cost.value, decimals, cost.margin,
                               row->cost_unit);
    }
    cost.value = fabs(cost.value) < 0.005 ? 0 : cost.value; /* Not "-0.00". */
    return isnan(cost.value) ? g_strdup("")
                             : g_strdup_printf("%+.2f %s", cost.value, row->cost_unit);
}

/* The doubt, or else the cost's size beside the twin's figure. */
static char *format_reading(const Summary *summary, Cost cost, const Row *row)
{
    const char *direction = cost.finding == FOUND_WORSE ? "worse" : "better";
    if (cost.doubt) {
        return g_strdup(cost.doubt);
    }
    const double without = g_str_equal(row->cost_unit, "%")
                               ? NAN
                               : summary_get(summary, BASELINE_PREFIX "%s", row->metric);
    return without > 0 ? g_strdup_printf("%.1f %% %s than without",
                                         100 * fabs(cost.value) / without, direction)
                       : g_strdup_printf("%s than without", direction);
}

static char *format_cost(const Summary *summary, const Row *row)
{
    const Cost cost = judge(summary, row);
    g_autofree char *amount = format_amount(cost, row);
    g_autofree char *reading = format_reading(summary, cost, row);
    return g_strconcat(amount, *amount ? ", " : "", reading, NULL);
}

/* A calm channel must not hide lost texts. Empty if no such cost stands out from the noise. */
static char *harm_to_texts(const Summary *summary)
{
    static const char *const harmed[][2] = { { "cost.reach_points", "broadcast reach" },
                                             { "cost.direct_points", "direct delivery" } };
    GString *text = g_string_new(NULL);
    for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        const Cost cost = judge(summary, row);
        for (size_t i = 0; i < G_N_ELEMENTS(harmed); i++) {
            if (cost.finding == FOUND_WORSE && g_str_equal(row->cost, harmed[i][0])) {
                g_string_append_printf(text, " %s %s by %.2f points",
                                       text->len ? "and" : "It lowers", harmed[i][1], cost.value);
            }
        }
    }
    return g_string_free(g_string_append(text, text->len ? "." : ""), FALSE);
}

/* Nor a relay that pays for others' battles with its battery. */
static char *harm_to_a_battery(const Summary *summary)
{
    const Cost cost = judge(summary, &rows[G_N_ELEMENTS(rows) - 1]);
    return cost.finding == FOUND_WORSE && cost.value > NOTABLE_BATTERY_PERCENT
               ? g_strdup_printf(" One battery loses %.1f %% of its life.", cost.value)
               : g_strdup("");
}

static char *headline(const Summary *summary)
{
    const Cost cost = judge(summary, &rows[0]);
    const double players = summary_get(summary, "nara.players");
    if (players == 0) {
        return g_strdup("Nobody plays in this run, so it shows the mesh alone.");
    }
    if (!has_twin(summary)) {
        return g_strdup("No twin was run, so what the game costs is not known.");
    }
    if (cost.finding == FOUND_NOTHING) {
        return g_strdup("This run is too short to tell what the game costs.");
    }
    g_autofree char *effect = cost.finding == FOUND_NOISE
                                  ? g_strdup("'s effect on channel utilisation is within noise")
                                  : g_strdup_printf(" %s channel utilisation by %.*f points",
                                                    cost.value > 0 ? "raises" : "lowers",
                                                    decimals_of(cost), fabs(cost.value));
    g_autofree char *battery = harm_to_a_battery(summary);
    g_autofree char *harm = harm_to_texts(summary);
    return g_strdup_printf("With %.0f of %.0f nodes playing%s, the game%s.%s%s", players,
                           summary_get(summary, "nodes.count"),
                           summary_get(summary, "links.pieces") > 1 ? " on a mesh in pieces" : "",
                           effect, harm, battery);
}

static void add_table(GString *text, const Summary *summary)
{
    const bool twin = has_twin(summary);
    add_line(text, "%-28s %10s %10s   %s", "", "Game off", "Game on",
             twin ? "Cost (+ is worse; 95 % interval)" : "No twin was run, so no cost is known");
    for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        g_autofree char *without = format_value(summary, BASELINE_PREFIX, row->metric);
        g_autofree char *with = format_value(summary, "", row->metric);
        g_autofree char *cost = format_cost(summary, row);
        if (row->metric || twin) {
            add_line(text, "  %-26s %10s %10s   %s", row->label, without, with, twin ? cost : "");
        }
    }
}

static char *heading(const Scenario *scenario, const Summary *summary)
{
    const double seeds = summary_get(summary, "run.seeds");
    g_autofree char *duration = quantity_format_duration(scenario->duration_us);
    g_autofree char *which =
        seeds > 1 ? g_strdup_printf("mean of %.0f seeds from", seeds) : g_strdup("seed");
    return g_strdup_printf("%u node%s, %.0f playing, %s, %s %s, Meshtastic %s",
                           scenario->node_count, scenario->node_count == 1 ? "" : "s",
                           summary_get(summary, "nara.players"), duration, which,
                           summary_get_text(summary, "run.seed"), scenario->firmware->version);
}

char *verdict_text(const Scenario *scenario, const Summary *summary)
{
    GString *text = g_string_new(NULL);
    g_autofree char *facts = heading(scenario, summary);
    g_autofree char *sentence = headline(summary);
    add_line(text, "%s: %s", scenario->name, facts);
    add_line(text, "%s", sentence);
    g_autoptr(GPtrArray) cautions = cautions_new(summary);
    for (guint i = 0; i < cautions->len; i++) {
        add_line(text, "Caution: %s", (const char *)cautions->pdata[i]);
    }
    g_string_append_c(text, '\n');
    add_table(text, summary);
    g_string_append_c(text, '\n');
    g_autoptr(GPtrArray) remarks = remarks_new(scenario, summary);
    for (guint i = 0; i < remarks->len; i++) {
        add_line(text, "%s", (const char *)remarks->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

static json_t *row_to_json(const Summary *summary, const Row *row)
{
    static const char *const findings[FOUND_COUNT] = { "worse", "better", "noise", "unknown" };
    const Cost cost = judge(summary, row);
    g_autofree char *without = format_value(summary, BASELINE_PREFIX, row->metric);
    g_autofree char *with = format_value(summary, "", row->metric);
    g_autofree char *amount = format_amount(cost, row);
    g_autofree char *reading = format_reading(summary, cost, row);
    return json_pack("{ss ss* ss ss ss ss ss ss}", "label", row->label, "metric", row->metric,
                     "cost", row->cost, "without", without, "with", with, "amount", amount,
                     "reading", reading, "finding", findings[cost.finding]);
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
    json_t *table = json_array();
    for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        if (row->metric || has_twin(summary)) {
            json_array_append_new(table, row_to_json(summary, row));
        }
    }
    g_autoptr(GPtrArray) cautions = cautions_new(summary);
    g_autoptr(GPtrArray) remarks = remarks_new(scenario, summary);
    g_autofree char *facts = heading(scenario, summary);
    g_autofree char *sentence = headline(summary);
    return json_pack("{ss ss so so so}", "heading", facts, "headline", sentence, "cautions",
                     lines_to_json(cautions), "rows", table, "remarks", lines_to_json(remarks));
}
