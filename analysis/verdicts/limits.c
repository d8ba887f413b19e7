#include "analysis/verdicts/limits.h"

#include "analysis/metrics/metrics.h"

#define NEAR_SHARE 0.8
#define DECIMALS_MAX 4
/* With fewer, Student's factor makes an interval over seeds wider than that of one seed. */
#define SEEDS_WORTH_RUNNING 4
/* An interval that should only just clear its limit fails to in half of all runs. */
#define SEEDS_SAFETY_FACTOR 2

const char *const result_names[RESULT_COUNT] = { "within", "unclear", "over" };

#define LIMIT(name) .cost = "cost." #name, .limit_offset = offsetof(Limits, name)

const CostRow cost_rows[] = {
    { "Channel busy, mean", LIMIT(utilization_points), .metric = "channel.utilization_mean_percent",
      .subject = "mean utilisation" },
    { "Channel busy, worst node", LIMIT(worst_node_points),
      .metric = "channel.utilization_worst_node_percent",
      .subject = "utilisation at the worst node" },
    { "Reach of broadcasts", LIMIT(reach_points), .metric = "text.reach_percent",
      .subject = "reach", .texts = "broadcast" },
    { "Direct messages delivered", LIMIT(direct_points), .metric = "text.direct_delivered_percent",
      .subject = "direct delivery", .texts = "direct" },
    { "Delay of texts", .cost = "cost.delay_s", .metric = "text.delay_mean_s" },
    { "Battery life of players", LIMIT(battery_percent), .metric = "battery.life_players_h",
      .subject = "players' battery life", .is_of_batteries = true },
    { "Battery that pays most", LIMIT(battery_worst_percent), .subject = "one battery's life",
      .is_of_batteries = true },
    { 0 },
};

Judgement limits_judge_row(const CostRow *row, const Limits *limits, const Summary *summary)
{
    const Estimate cost = { summary_get(summary, "%s", row->cost),
                            summary_get(summary, INTERVAL_PREFIX "%s", row->cost) };
    const bool applies = row->subject && !(row->is_of_batteries && isnan(cost.value));
    const double limit = applies ? G_STRUCT_MEMBER(double, limits, row->limit_offset) : INFINITY;
    Judgement judgement = { cost, limit, RESULT_UNCLEAR, false };
    if (isinf(limit) || cost.value + cost.margin <= limit) {
        judgement.result = RESULT_WITHIN;
        judgement.is_near = cost.value > NEAR_SHARE * limit;
    } else if (cost.value - cost.margin > limit) {
        judgement.result = RESULT_OVER;
    }
    return judgement;
}

Result limits_judge(const Limits *limits, const Summary *summary)
{
    Result result = RESULT_WITHIN;
    for (const CostRow *row = cost_rows; row->label; row++) {
        result = MAX(result, limits_judge_row(row, limits, summary).result);
    }
    return result;
}

/* Its interval is the least that so many texts allow. */
static bool is_at_floor(const CostRow *row, Estimate cost, const Summary *summary)
{
    return row->texts && cost.margin <= summary_least_margin(summary, row->cost);
}

/* The part of its margin that more seeds do not narrow. */
static double lasting_margin(const CostRow *row, const Summary *summary)
{
    return row->metric ? 0 : fmax(summary_get(summary, "verdict.battery_lean_percent"), 0) / 2;
}

/* What to do instead, if more seeds cannot settle this row; or NULL. */
static const char *remedy_beyond_seeds(const CostRow *row, Judgement judgement,
                                       const Summary *summary)
{
    const Estimate cost = judgement.cost;
    if (judgement.result != RESULT_UNCLEAR || isnan(cost.value)) {
        return NULL;
    }
    if (judgement.limit == 0 && cost.value <= 0 && cost.margin > 0 &&
        (cost.value == 0 || is_at_floor(row, cost, summary))) {
        return "no run can show that a cost is exactly 0, so set a limit above that";
    }
    const bool lasts =
        isnan(cost.margin) || fabs(judgement.limit - cost.value) < lasting_margin(row, summary);
    return lasts && summary_get(summary, "run.seeds") >= SEEDS_WORTH_RUNNING
               ? "try a longer duration"
               : NULL;
}

static const char *first_remedy_beyond_seeds(const Limits *limits, const Summary *summary)
{
    const char *remedy = NULL;
    for (const CostRow *row = cost_rows; row->label && !remedy; row++) {
        remedy = remedy_beyond_seeds(row, limits_judge_row(row, limits, summary), summary);
    }
    return remedy;
}

bool limits_are_beyond_seeds(const Limits *limits, const Summary *summary)
{
    return first_remedy_beyond_seeds(limits, summary) != NULL;
}

/* By what factor the seeds must grow for the interval to clear the limit. */
static double growth_needed(const CostRow *row, Judgement judgement, const Summary *summary)
{
    const Estimate cost = judgement.cost;
    if (isnan(cost.margin)) {
        return 1; /* Any few seeds give it an interval. */
    }
    const double lasting = lasting_margin(row, summary);
    const double margin = cost.margin - lasting;
    /* A figure that lies at its limit would ask for no end of seeds, and may lie there by chance.
     */
    const double gap = fmax(fabs(judgement.limit - cost.value) - lasting,
                            (judgement.limit > 0 ? fmin(margin, judgement.limit) : margin) / 2);
    /* The floor for rare losses falls with the seeds, and any other interval with their root. */
    return SEEDS_SAFETY_FACTOR * pow(margin / gap, is_at_floor(row, cost, summary) ? 1 : 2);
}

double limits_seeds_needed(const Limits *limits, const Summary *summary)
{
    if (limits_are_beyond_seeds(limits, summary)) {
        return NAN;
    }
    double growth = NAN;
    for (const CostRow *row = cost_rows; row->label; row++) {
        const Judgement judgement = limits_judge_row(row, limits, summary);
        if (judgement.result == RESULT_UNCLEAR && !isnan(judgement.cost.value)) {
            growth = fmax(growth, growth_needed(row, judgement, summary));
        }
    }
    const double seeds = 2 * ceil(growth * summary_get(summary, "run.seeds") / 2);
    return seeds < SEEDS_WORTH_RUNNING ? SEEDS_WORTH_RUNNING : seeds;
}

int cost_decimals(Estimate cost, double limit)
{
    const double finest = fmin(cost.margin, fabs(fabs(limit - cost.value) - cost.margin) * 2);
    int decimals = 2;
    while (decimals < DECIMALS_MAX && finest >= 0.5 * pow(10, -DECIMALS_MAX) &&
           finest < 2 * pow(10, -decimals)) {
        decimals++;
    }
    return decimals;
}

static char *describe_cost(const CostRow *row, Judgement judgement, const Summary *summary)
{
    const Estimate cost = judgement.cost;
    const int decimals = cost_decimals(cost, judgement.limit);
    const char *unit = metric_find(row->cost)->unit;
    const double batteries = summary_get(summary, "verdict.batteries_over");
    const bool is_over = judgement.result == RESULT_OVER;
    if (isnan(cost.margin)) {
        return g_strdup_printf("an unknown part of %s", row->subject);
    }
    const double figure = cost.value + (is_over ? 0 : cost.margin);
    if (!row->metric && batteries > 1) {
        return g_strdup_printf("%.0f batteries up to %.*f %% of their life (limit %g)", batteries,
                               decimals, figure, judgement.limit);
    }
    return g_strdup_printf("%s%.*f %s of %s (limit %g)", is_over ? "" : "up to ", decimals, figure,
                           unit, row->subject, judgement.limit);
}

static void append_list(GString *text, const GPtrArray *items)
{
    for (guint i = 0; i < items->len; i++) {
        g_string_append(text, i == 0 ? "" : i + 1 < items->len ? ", " : " and ");
        g_string_append(text, items->pdata[i]);
    }
}

char *limits_explain(const Limits *limits, const Summary *summary)
{
    const Result result = limits_judge(limits, summary);
    g_autoptr(GPtrArray) costs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) unwritten = g_ptr_array_new();
    g_autoptr(GPtrArray) waivers = g_ptr_array_new_with_free_func(g_free);
    bool lacks_texts = true;
    for (const CostRow *row = cost_rows; row->label && result != RESULT_WITHIN; row++) {
        const Judgement judgement = limits_judge_row(row, limits, summary);
        if (judgement.result == result && row->texts && isnan(judgement.cost.value)) {
            g_ptr_array_add(unwritten, (char *)row->texts);
            g_ptr_array_add(waivers, g_strconcat("limits", strchr(row->cost, '.'), NULL));
        } else if (judgement.result == result) {
            lacks_texts &= is_at_floor(row, judgement.cost, summary);
            g_ptr_array_add(costs, describe_cost(row, judgement, summary));
        }
    }
    GString *text = g_string_new(NULL);
    if (unwritten->len) {
        g_string_append_printf(text, "Nobody wrote a %s text: add some, or set ",
                               unwritten->len == 1 ? (char *)unwritten->pdata[0] : "single");
        append_list(text, waivers);
        g_string_append(text, costs->len ? " to none. " : " to none.");
    }
    if (costs->len) {
        g_string_append(text, result == RESULT_OVER ? "It costs "
                              : lacks_texts         ? "So few texts cannot rule out a cost of "
                                                    : "It may cost ");
        append_list(text, costs);
        g_string_append_c(text, '.');
    }
    const char *remedy = first_remedy_beyond_seeds(limits, summary);
    if (remedy && result == RESULT_UNCLEAR) {
        g_string_append_printf(text, " More seeds cannot settle it: %s.", remedy);
    }
    return g_string_free(text, FALSE);
}
