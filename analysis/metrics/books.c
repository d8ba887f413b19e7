#include "analysis/metrics/books.h"

#include "analysis/metrics/metric_table.h"
#include "inputs/text/error.h"

#include <string.h>

/* Relative, for sums of doubles that are taken in different orders. */
#define ROUNDING 1e-9

/* Why the value cannot be that metric's, or NULL if it can. */
static char *fault_of_value(const char *name, double value)
{
    if (isnan(value) || (value >= 0 && value <= 100)) {
        return NULL; /* Which spares most of them the search for their row. */
    }
    const char *unit = metric_find(name)->unit;
    if (value < 0 && !g_str_equal(unit, "dB")) {
        return g_strdup_printf("%s is %g, and cannot be negative", name, value);
    }
    /* The firmware books a frame whole when it ends, so its own figure can pass 100. */
    const bool is_share = g_str_equal(unit, "%") &&
                          !g_str_has_prefix(name, "channel.utilization") &&
                          !g_str_equal(name, "channel.reported_percent");
    if (is_share && value > 100 * (1 + ROUNDING)) {
        return g_strdup_printf("%s is %g, and a share cannot be over 100", name, value);
    }
    return value >= 0x1p53 ? g_strdup_printf("%s is %g, so a count has wrapped", name, value)
                           : NULL;
}

/* `terms` is as in a Balance. Null counts as 0. */
static double sum_of(Summary *summary, const char *terms)
{
    g_auto(GStrv) names = g_strsplit(terms, " + ", -1);
    double sum = 0;
    for (char **term = names; *term; term++) {
        if (!g_str_has_suffix(*term, "*")) {
            const double value = summary_get(summary, "%s", *term);
            sum += isnan(value) ? 0 : value;
            continue;
        }
        const size_t prefix_length = strlen(*term) - 1;
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach(summary, name, value)
        {
            if (strncmp(name, *term, prefix_length) == 0) {
                sum += json_number_value(value);
            }
        }
    }
    return sum;
}

static char *fault_of_balance(Summary *summary, const Balance *balance)
{
    const double parts = sum_of(summary, balance->parts);
    const double whole =
        balance->formula ? balance->formula(summary) : sum_of(summary, balance->whole);
    const double slack = ROUNDING * (1 + whole);
    if (parts > whole + slack || (!balance->may_be_less && parts < whole - slack)) {
        return g_strdup_printf("%s is %.12g, but %s is %.12g", balance->parts, parts,
                               balance->whole, whole);
    }
    return NULL;
}

bool books_check(Summary *summary, GError **error)
{
    g_autofree char *fault = NULL;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(summary, name, value)
    {
        fault = fault ? fault : fault_of_value(name, number_or_nan(value));
    }
    for (const Balance *const *list = metric_balances; *list; list++) {
        for (const Balance *balance = *list; balance->parts && !fault; balance++) {
            fault = fault_of_balance(summary, balance);
        }
    }
    if (fault) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED,
                    "the run's figures do not add up, so none is given: %s. This is a fault in "
                    "narasim; please report it with the scenario and the seed, %s",
                    fault, summary_get_text(summary, "run.seed"));
    }
    return !fault;
}
