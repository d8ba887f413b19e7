#include "analysis/verdict.h"

#include "analysis/expect.h"
#include "analysis/metrics.h"
#include "analysis/realism.h"
#include "analysis/statistics.h"
#include "sim/scenario/quantity.h"
#include "sim/scenario/text.h"

/* The firmware's NodeInfo interval: a shorter run misses part of the background's cycle. */
#define ENOUGH_HOURS 3
/* With fewer, one lost message moves a share by more than the 2 points that the game may take. */
#define ENOUGH_MESSAGES 50

typedef struct {
    const char *label;
    const char *metric;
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

static double over_all_seeds(const Summary *summary, const char *name)
{
    return round(summary_get(summary, "%s", name) * summary_get(summary, "run.seeds"));
}

bool verdict_is_too_short(const Summary *summary)
{
    return summary_get(summary, "run.duration_s") < seconds(ENOUGH_HOURS * HOUR_US);
}

static bool has_twin(const Summary *summary)
{
    return summary_get_text(summary, BASELINE_PREFIX "trace.digest") != NULL;
}

GPtrArray *verdict_cautions(const Summary *summary)
{
    GPtrArray *cautions = g_ptr_array_new_with_free_func(g_free);
    const double broadcasts = over_all_seeds(summary, "text.broadcasts");
    const double direct = over_all_seeds(summary, "text.direct");
    if (verdict_is_too_short(summary)) {
        g_ptr_array_add(cautions, g_strdup_printf("The run is too short to judge by. Give it %d "
                                                  "hours at least, and better a day.",
                                                  ENOUGH_HOURS));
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
    const double value = summary_get(summary, "%s%s", prefix, name);
    const char *unit = metric_find(name)->unit;
    return isnan(value) ? g_strdup("-") : g_strdup_printf("%.2f %s", value, unit);
}

static char *format_cost(const Summary *summary, const Row *row)
{
    const double cost = summary_get(summary, "%s", row->cost);
    const double margin = summary_get(summary, INTERVAL_PREFIX "%s", row->cost);
    if (isnan(cost)) {
        return g_strdup("no data");
    }
    if (row->messages && over_all_seeds(summary, row->messages) < ENOUGH_MESSAGES) {
        return g_strdup_printf("%+.2f %s, too few messages to tell", cost, row->cost_unit);
    }
    if (isnan(margin) || verdict_is_too_short(summary)) {
        return g_strdup_printf("%+.2f %s, too short to tell", cost, row->cost_unit);
    }
    /* A narrow interval should not read as none. */
    const int decimals = margin >= 0.00005 && margin < 0.005 ? 4 : 2;
    return g_strdup_printf("%+.*f ± %.*f %s%s", decimals, cost, decimals, margin, row->cost_unit,
                           fabs(cost) <= margin ? ", within noise" : "");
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
        add_line(text, "  %-26s %10s %10s   %s", row->label, without, with, twin ? cost : "");
    }
}

static void add_worst_battery(GString *text, const Scenario *scenario, const Summary *summary)
{
    const char *name = summary_get_text(summary, "cost.battery_worst_node");
    for (const ScenarioNode *node = scenario->nodes;
         name && node < scenario->nodes + scenario->node_count; node++) {
        if (g_str_equal(node->name, name)) {
            const Row row = { .cost = "cost.battery_worst_percent", .cost_unit = "%" };
            g_autofree char *cost = format_cost(summary, &row);
            add_line(text, "  %-48s   %s", "Battery life of the node that pays most", cost);
            add_line(text, "    %s %s: %s, %s, %s%s",
                     summary_get(summary, "run.seeds") > 1 ? "In the first seed that is"
                                                           : "That is",
                     name, node->group->role->name, node->group->board.name,
                     node->game == GAME_PLAYER ? "plays" : "does not play",
                     node->group->power.source == POWER_USB ? ", on USB power" : "");
        }
    }
}

static void add_play(GString *text, const Summary *summary)
{
    if (isnan(summary_get(summary, "nara.disabled_percent"))) {
        return;
    }
    const double airtime_s = summary_get(summary, "airtime.total_s");
    add_line(text,
             "Play: %.0f battles finished, %.1f a day for the median player, for %.1f %% of all "
             "airtime.",
             summary_get(summary, "nara.battles_finished"),
             summary_get(summary, "nara.battles_per_player_day"),
             airtime_s > 0 ? 100 * summary_get(summary, "airtime.nara_s") / airtime_s : 0);
    add_line(text, "The game slowed itself for %.1f %% of the time and was off for %.1f %%.",
             summary_get(summary, "nara.slowed_percent"),
             summary_get(summary, "nara.disabled_percent"));
    const double displaced = summary_get(summary, "cost.background_displaced");
    const double margin = summary_get(summary, INTERVAL_PREFIX "cost.background_displaced");
    if (displaced > margin) {
        add_line(text, "It displaced %.0f ± %.0f of the mesh's %.0f background messages.",
                 displaced, margin, summary_get(summary, BASELINE_PREFIX "background.messages"));
    }
    if (summary_get(summary, "battery.ran_out") > 0) {
        add_line(text, "Batteries that ran out: %g.", summary_get(summary, "battery.ran_out"));
    }
}

static void add_expectations(GString *text, const Scenario *scenario, const Summary *summary)
{
    const GArray *expectations = scenario->expectations;
    guint met = 0;
    for (guint i = 0; i < expectations->len; i++) {
        const Expectation *expectation = &g_array_index(expectations, Expectation, i);
        g_autofree char *wanted = expectation_describe(expectation);
        g_autofree char *actual = expectation_actual(expectation, summary);
        if (expectation_is_met(expectation, summary)) {
            met++;
        } else {
            add_line(text, "Not met: %s; it is %s.", wanted, actual);
        }
    }
    if (expectations->len) {
        add_line(text, "Expectations met: %u of %u.", met, expectations->len);
    }
}

char *verdict_text(const Scenario *scenario, const Summary *summary)
{
    GString *text = g_string_new(NULL);
    const double seeds = summary_get(summary, "run.seeds");
    g_autofree char *duration = quantity_format_duration(scenario->duration_us);
    g_autofree char *which =
        seeds > 1 ? g_strdup_printf("mean of %.0f seeds from", seeds) : g_strdup("seed");
    add_line(text, "%s: %u node%s, %.0f playing, %s, %s %s, Meshtastic %s", scenario->name,
             scenario->node_count, scenario->node_count == 1 ? "" : "s",
             summary_get(summary, "nara.players"), duration, which,
             summary_get_text(summary, "run.seed"), scenario->firmware->version);
    g_autoptr(GPtrArray) cautions = verdict_cautions(summary);
    for (guint i = 0; i < cautions->len; i++) {
        add_line(text, "Caution: %s", (const char *)cautions->pdata[i]);
    }
    g_string_append_c(text, '\n');
    add_table(text, summary);
    add_worst_battery(text, scenario, summary);
    g_string_append_c(text, '\n');
    add_play(text, summary);
    g_autoptr(GPtrArray) realism = g_ptr_array_new_with_free_func(g_free);
    realism_add_lines(summary, realism);
    for (guint i = 0; i < realism->len; i++) {
        add_line(text, "%s", (const char *)realism->pdata[i]);
    }
    add_expectations(text, scenario, summary);
    for (guint i = 0; i < scenario->notes->len; i++) {
        add_line(text, "Note: %s", (const char *)scenario->notes->pdata[i]);
    }
    return g_string_free(text, FALSE);
}
