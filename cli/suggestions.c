#include "cli/suggestions.h"

#include "analysis/metrics/metrics.h"
#include "analysis/nara/invariants/invariants.h"
#include "inputs/load/load.h"
#include "inputs/reference/outline.h"
#include "inputs/text/text.h"

#define NESTING_FORMS (FORM_SECTION | FORM_SECTIONS | FORM_NAMED_SECTIONS | FORM_CONDITIONS)

GPtrArray *usual_metric_names(void)
{
    const ScenarioSource source = { .path = "", .text = "{ name: any, nodes: [{ at: [0, 0] }] }" };
    g_autoptr(Scenario) scenario = scenario_load(&source, NULL);
    GPtrArray *names = metric_names(scenario);
    for (guint i = names->len; i-- > 0;) {
        if (metric_is_text(names->pdata[i])) {
            g_ptr_array_remove_index(names, i);
        }
    }
    return names;
}

char *plain_help(const char *markdown)
{
    g_autoptr(GRegex) markup = g_regex_new("\\[([^]]*)\\]\\([^)]*\\)|`", 0, 0, NULL);
    return g_regex_replace(markup, markdown, -1, 0, "\\1", 0, NULL);
}

void suggest(Suggestions *suggestions, const char *text, const char *ending, const char *meaning)
{
    if (g_ascii_strncasecmp(text, suggestions->rest, strlen(suggestions->rest)) != 0) {
        return;
    }
    g_autofree char *word = g_strdup_printf(
        "%.*s%s%s", (int)(suggestions->rest - suggestions->word), suggestions->word, text, ending);
    g_autofree char *printable = text_printable(word);
    g_autofree char *plain = plain_help(meaning ? meaning : "");
    plain[strcspn(plain, "\n")] = '\0';
    if (g_str_equal(word, printable)) {
        g_string_append_printf(suggestions->lines, "%s\t%s\n", word, plain);
    }
}

void suggest_each(Suggestions *suggestions, const GPtrArray *words)
{
    for (guint i = 0; i < words->len; i++) {
        suggest(suggestions, words->pdata[i], "", NULL);
    }
}

static void suggest_metrics(Suggestions *suggestions, bool as_gates)
{
    g_autoptr(GPtrArray) names = usual_metric_names();
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!as_gates || metric_is_measured(name)) {
            suggest(suggestions, name, as_gates ? "" : "=", metric_find(name)->meaning);
        }
    }
}

void suggest_gates(Suggestions *suggestions)
{
    suggest_metrics(suggestions, true);
}

static void suggest_keys(Suggestions *suggestions, const OutlineSection *section)
{
    for (guint i = 0; i < section->keys->len; i++) {
        const OutlineKey *key = section->keys->pdata[i];
        if (key->row->forms & NESTING_FORMS) {
            suggest(suggestions, key->row->key, ".", key->row->help);
        }
        if (!(key->row->forms & NESTING_FORMS) || (key->row->forms & FORM_PATH) ||
            key->words->len) {
            suggest(suggestions, key->row->key, "=", key->row->help);
        }
    }
}

/* The items of a list, or the boards, by what --set calls them. */
static void suggest_items(Suggestions *suggestions, const OutlineKey *key, const Value *items)
{
    for (size_t i = 0; (key->row->forms & FORM_NAMED_SECTIONS) && i < board_count; i++) {
        if (!value_get(items, boards[i].name)) {
            suggest(suggestions, boards[i].name, ".", NULL);
        }
    }
    for (guint i = 0; i < value_count(items); i++) {
        const Value *item = value_at(items, i);
        g_autofree char *place = g_strdup_printf("%u", i + 1);
        const char *name = item->key ? item->key : value_name(item);
        suggest(suggestions, name ? name : place, ".", NULL);
    }
}

static void suggest_values(Suggestions *suggestions, const OutlineKey *key, Names names)
{
    const char *comma = strrchr(suggestions->rest, ',');
    if (comma && names == NAMES_ASSIGNMENTS) {
        suggestions->rest = comma + 1;
    }
    suggest_each(suggestions, key->words);
    if (key->row->type == SETTING_FLAG) {
        suggest(suggestions, "true", "", NULL);
        suggest(suggestions, "false", "", NULL);
    }
    for (size_t i = 0; (key->row->forms & FORM_INVARIANTS) && invariant_name(i); i++) {
        suggest(suggestions, invariant_name(i), "", NULL);
    }
    suggestions->paths = key->row->forms & FORM_PATH ? NAMES_FILE : NAMES_NOTHING;
}

/* Moves past a step of the key and the . or = after it. NULL if the step is still being typed. */
static char *take_step(Suggestions *suggestions)
{
    const char *start = suggestions->rest;
    const size_t length = strcspn(start, ".=");
    if (!start[length]) {
        return NULL;
    }
    suggestions->rest += length + 1;
    return g_strndup(start, length);
}

static void walk(Suggestions *suggestions, const OutlineSection *section, const Value *map,
                 Names names)
{
    g_autofree char *step = take_step(suggestions);
    if (!step) {
        suggest_keys(suggestions, section);
        return;
    }
    const OutlineKey *key = outline_find(section, step);
    if (!key) {
        return;
    }
    if (suggestions->rest[-1] == '=') {
        suggest_values(suggestions, key, names);
    } else if (key->row->forms & FORM_CONDITIONS) {
        suggest_metrics(suggestions, false);
    } else if (key->row->forms & FORM_SECTION) {
        walk(suggestions, key->section, value_get(map, step), names);
    } else if (key->section) {
        g_autofree char *item = take_step(suggestions);
        if (item) {
            walk(suggestions, key->section, NULL, names);
        } else {
            suggest_items(suggestions, key, value_get(map, step));
        }
    }
}

void suggest_assignment(Suggestions *suggestions, Names names, const Value *tree)
{
    g_autoptr(Outline) outline = outline_new();
    if (names == NAMES_IMPORT_ASSIGNMENT && !g_str_has_prefix(suggestions->rest, "import.")) {
        suggest(suggestions, "import", ".", NULL);
    } else {
        walk(suggestions, outline->sections->pdata[0], tree, names);
    }
}
