#include "tests/cli/shell.h"

static void assert_prints(const char *script, const char *key, const char *expected)
{
    shell(0, "", script);
    cr_assert_eq(json_file_number("out.json", key), g_ascii_strtod(expected, NULL), "%s", script);
}

Test(airtime, matches_every_row_of_the_table)
{
    g_autoptr(GPtrArray) rows = test_table_read("airtime.csv");
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        g_autofree char *script = g_strdup_printf(
            "narasim airtime --preset %s --bytes %s --json > out.json", row[0], row[4]);
        assert_prints(script, "airtime_us", row[5]);
    }
    cr_assert_gt(rows->len, 0);
}

Test(battle, matches_every_row_of_the_table)
{
    g_autoptr(GPtrArray) rows = test_table_read("battle-counters.csv");
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        g_autofree char *script =
            g_strdup_printf("narasim battle --text %s --json > out.json", row[0]);
        assert_prints(script, "counter", row[1]);
    }
    cr_assert_gt(rows->len, 0);
}

Test(main, helps)
{
    shell(0, "screen", "narasim --help");
    shell(0, "narasim run [OPTION…] [SCENARIO]", "narasim run --help");
    shell(0, "--junit", "narasim help check");
    shell(0, NARASIM_VERSION, "narasim --version");
    shell(0, "uses LONG_FAST", "narasim airtime --preset short-turbo --region EU_868 --bytes 20");
}

Test(main, bad_input_is_status_2_with_a_remedy_and_writes_nothing)
{
    shell(2, "Usage", "narasim");
    shell(2, "did you mean run?", "narasim rnu");
    shell(2, "did you mean --frames?", "narasim run s.yaml --frame");
    shell(2, "did you mean --set duration=VALUE?", "narasim run s.yaml --duration 1h");
    shell(2, "did you mean --set radio.hop_limit=VALUE?", "narasim sweep s.yaml --hop-limit=5");
    shell(2, "--nodes is given 2 times", "narasim run --nodes north.csv --nodes south.csv");
    shell(2, "takes one node", "narasim trace r --node a --node b");
    shell(2, "narasim init", "narasim run");
    shell(2, "absent.yaml", "narasim run absent.yaml");
    shell(2, "one argument too many", "narasim run s.yaml s.yaml");
    shell(2, "from 1 to 1000", "narasim run s.yaml --seeds 0");
    shell(2, "--jobs", "narasim run s.yaml --jobs two");
    shell(2, "seed", "narasim run s.yaml --seed -1");
    shell(2, "--out is empty", "narasim run s.yaml --out ''");
    shell(2, "LONG_FAST", "narasim airtime --preset LONG_FSAT --bytes 20");
    shell(2, "from 1 to 255", "narasim airtime --bytes 256");
    shell(2, "at most 127", "narasim battle --text $(printf %0128d 1)");
    shell(2, "s.yaml:5: expect: there is no metric text.snet; did you mean text.sent?",
          "echo 'expect: { text.snet: \"> 1\" }' >> s.yaml; narasim run s.yaml");
    shell(0, "", "test \"$(ls -A)\" = s.yaml");
}

Test(main, a_failed_write_to_standard_output_is_status_3)
{
    shell(3, "standard output", "narasim init > /dev/full");
    shell(3, "standard output", "narasim run --help > /dev/full");
}

Test(init, its_scenario_runs)
{
    shell(0, "Results are in", "narasim init > i.yaml; narasim run i.yaml --set duration=10m");
}

Test(check, shows_each_value_and_fails_on_null)
{
    shell(1, "has no data in this run",
          "echo 'expect: { nodes.count: \"== 6\", text.reach_percent: \"< 101\" }' >> s.yaml\n"
          "narasim check s.yaml --set traffic.text_every=never --junit reports/j.xml");
    shell(0, "<testsuites tests=\"2\" failures=\"1\">", "test ! -e runs; cat reports/j.xml");
    shell(2, "would overwrite", "narasim check --junit s.yaml s.yaml");
    shell(2, "would overwrite", "echo mine > notes.xml; narasim check s.yaml --junit notes.xml");
    shell(0, "mine", "cat notes.xml");
}

Test(check, runs_the_twin_for_an_expectation_that_needs_it)
{
    shell(0, "1 of 1",
          "echo 'expect: { baseline.nara.hashes: \"== 0\" }' >> s.yaml; narasim check s.yaml");
}

Test(screen, shows_a_moment_of_a_run_that_can_be_repeated)
{
    shell(0, "█",
          "echo 'events: [{ at: 3h, nodes: n-2, do: power-off }]' >> s.yaml\n"
          "narasim run s.yaml --out r --set nodes.n.board=t1000-e\n"
          "narasim screen r --node n-2 --at 2h");
    shell(0, "PNG", "narasim screen r --node n-1 --out a.png; head -c 4 a.png");
    shell(2, "is off", "narasim screen r --node n-2 --at 200m");
    shell(2, "from 0 to 4h", "narasim screen r --node n-1 --at 5h");
    shell(2, "no node m-1", "narasim screen r --node m-1");
    shell(2, "not a run folder", "narasim screen . --node n-1");
    shell(2, "cannot be repeated",
          "sed -i 's/^seed: 1/seed: 2/' r/scenario.yaml; narasim screen r --node n-1");
}

Test(check, out_writes_the_folders_that_run_would)
{
    shell(0, "",
          "o='--set duration=10m'; narasim run s.yaml $o --out r; narasim check s.yaml $o --out c\n"
          "mkdir d; cp s.yaml d; narasim check s.yaml d/s.yaml $o --out both\n"
          "diff -r r c; diff -r r both/s; diff -r r both/s-2");
    shell(0, "<testsuites",
          "for i in 1 2; do narasim check s.yaml --set duration=1m --out c --junit c/j.xml; done\n"
          "cat c/j.xml");
    shell(2, "no part of a run's results", "narasim check s.yaml --out .");
}
