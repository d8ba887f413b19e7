#include "analysis/verdicts/scorecard.h"

#include "analysis/nara/invariants/invariants.h"
#include "analysis/verdicts/expect.h"
#include "inputs/text/text.h"

typedef struct {
    guint cases;
    guint failures;
} Count;

struct Scorecard {
    Count all;
    Count expectations;
    GString *suites; /* The <testsuite> elements. */
};

typedef struct {
    const char *name;
    Count count;
    GString *lines;
    GString *cases; /* The <testcase> elements. */
} Suite;

Scorecard *scorecard_new(void)
{
    Scorecard *card = g_new0(Scorecard, 1);
    card->suites = g_string_new(NULL);
    return card;
}

void scorecard_free(Scorecard *card)
{
    g_string_free(card->suites, TRUE);
    g_free(card);
}

static void add_count(Count *total, Count more)
{
    total->cases += more.cases;
    total->failures += more.failures;
}

/* `detail` tells more of a failure, or is NULL. */
static void add_case(Suite *suite, const char *wanted, const char *actual, bool is_met,
                     const char *detail)
{
    g_autofree char *opening =
        g_markup_printf_escaped("<testcase classname=\"%s\" name=\"%s\">", suite->name, wanted);
    add_count(&suite->count, (Count){ 1, !is_met });
    g_string_append_printf(suite->lines, "  %-4s  %-50s  %s\n", is_met ? "ok" : "FAIL", wanted,
                           actual);
    g_string_append_printf(suite->cases, "    %s", opening);
    if (detail) {
        g_autofree char *escaped = g_markup_escape_text(detail, -1);
        g_string_append_printf(suite->lines, "        %s\n", detail);
        g_string_append_printf(suite->cases, "<failure message=\"it %s\">%s</failure>", actual,
                               escaped);
    } else if (!is_met) {
        g_string_append_printf(suite->cases, "<failure message=\"it %s\"/>", actual);
    }
    g_string_append_printf(suite->cases, "<system-out>%s</system-out></testcase>\n",
                           g_str_has_prefix(actual, "is ") ? actual + strlen("is ") : actual);
}

static void add_expectations(Suite *suite, const GArray *expectations, const Summary *summary)
{
    for (guint i = 0; i < expectations->len; i++) {
        const Expectation *expectation = &g_array_index(expectations, Expectation, i);
        g_autofree char *wanted = expectation_describe(expectation);
        g_autofree char *actual = expectation_actual(expectation, summary);
        add_case(suite, wanted, actual, expectation_is_met(expectation, summary), NULL);
    }
}

/* Only those that are broken, waived or unchecked get a line. */
static void add_invariants(Suite *suite, const Scenario *scenario, const Summary *summary)
{
    g_autofree char *first = text_printable(summary_get_text(summary, "invariants.first"));
    const char *name = NULL;
    for (size_t i = 0; (name = invariant_name(i)); i++) {
        const bool is_waived = invariant_is_waived(scenario, name);
        if (is_waived || summary_get(summary, "invariants.%s", name) > 0) {
            g_autofree char *wanted = g_strconcat("invariant ", name, NULL);
            g_autofree char *status = invariant_status(scenario, summary, name);
            g_autofree char *actual = g_strconcat("is ", status, NULL);
            add_case(suite, wanted, actual, is_waived,
                     g_str_has_prefix(first, name) ? first : NULL);
        }
    }
    g_autofree char *unchecked = invariants_describe_unchecked(scenario);
    if (unchecked) {
        g_autofree char *printable = text_printable(unchecked);
        g_string_append_printf(suite->lines, "  Caution: %s\n", printable);
    }
}

char *scorecard_add(Scorecard *card, const char *name, const Scenario *scenario,
                    const Summary *summary)
{
    g_autofree char *printable = text_printable(name);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_autoptr(GString) cases = g_string_new(NULL);
    Suite suite = { .name = printable, .lines = g_string_new(printable), .cases = cases };
    g_string_append(suite.lines, scenario->expectations->len
                                     ? "\n"
                                     : ": it runs, but has no `expect` section\n");
    add_expectations(&suite, scenario->expectations, summary);
    add_count(&card->expectations, suite.count);
    add_invariants(&suite, scenario, summary);
    add_count(&card->all, suite.count);
    g_string_append_printf(
        card->suites, "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\">\n%s  </testsuite>\n",
        escaped, suite.count.cases, suite.count.failures, cases->str);
    return g_string_free(suite.lines, FALSE);
}

bool scorecard_passes(const Scorecard *card)
{
    return card->all.failures == 0;
}

char *scorecard_totals(const Scorecard *card)
{
    const Count *expectations = &card->expectations;
    return g_strdup_printf("Expectations met: %u of %u. Invariants broken: %u.\n",
                           expectations->cases - expectations->failures, expectations->cases,
                           card->all.failures - expectations->failures);
}

char *scorecard_to_junit(const Scorecard *card)
{
    return g_strdup_printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                           "<testsuites tests=\"%u\" failures=\"%u\">\n%s</testsuites>\n",
                           card->all.cases, card->all.failures, card->suites->str);
}
