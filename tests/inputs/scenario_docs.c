/* The manual's pages on scenarios say what the code does. */
#include "inputs/reference/reference.h"
#include "tests/inputs/scenario_support.h"

Test(scenario_docs, the_reference_page_is_current)
{
    const char *path = NARASIM_SOURCE_DIR "/docs/settings.md";
    g_autofree char *generated = reference_markdown();
    g_autofree char *saved = NULL;
    if (g_getenv("NARASIM_UPDATE_DOCS")) {
        cr_assert(g_file_set_contents(path, generated, -1, NULL));
    }

    cr_assert(g_file_get_contents(path, &saved, NULL, NULL));
    cr_expect(g_str_equal(saved, generated),
              "docs/settings.md is out of date; run this test with NARASIM_UPDATE_DOCS=1");
}

Test(scenario_docs, every_example_loads)
{
    g_autofree char *page = NULL;
    cr_assert(g_file_get_contents(NARASIM_SOURCE_DIR "/docs/scenarios.md", &page, NULL, NULL));
    g_auto(GStrv) parts = g_strsplit(page, "```yaml\n", -1);

    cr_assert_gt(g_strv_length(parts), 1);
    for (char **part = parts + 1; *part; part++) {
        g_auto(GStrv) example = g_strsplit(*part, "```", 2);
        g_autoptr(Scenario) scenario = load_yaml(example[0], NULL);
        cr_expect_eq(scenario->notes->len, 0);
    }
}

Test(scenario_docs, the_town_is_300_players)
{
    g_autoptr(Scenario) town =
        scenario_load(&(ScenarioSource){ .path = NARASIM_SOURCE_DIR "/scenarios/town.yaml" }, NULL);

    cr_assert_not_null(town);
    cr_expect(town->node_count == 300 && count_players(town) == 300);
    cr_expect(town->propagation.exponent == 3.5 && town->propagation.loss_at_1km_db == 153.5);
}
