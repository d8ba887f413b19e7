/* A library that a file names is loaded only with --allow-code. hike.gpx is one in disguise. */
#include "tests/cli/shell.h"

#define NODES "nodes: [{ name: n, count: 2, area: 100 }]\n"
#define IMPORTED "nodes: [{ file: m.csv }]\n"
#define REFUSAL "hike.gpx would be loaded as code"

/* The same command with leave shows that the file really would have had it loaded. */
static void assert_needs_leave(const char *command, const char *place)
{
    g_autofree char *script =
        g_strdup_printf("cp " TELLTALE " hike.gpx; rm -f loaded\n"
                        "narasim %s 2> said && exit 9; test $? = 2; cat said; test ! -e loaded\n"
                        "grep -q '%s.*" REFUSAL ".*--allow-code' said\n"
                        "narasim %s --allow-code && exit 9; test -e loaded",
                        command, place, command);
    shell(0, "", script);
}

static void assert_file_needs_leave(const char *command, const char *yaml)
{
    g_free(test_scratch_file("m.csv", "Name,Lat,Lon\nHill,57.70,11.9\nQuay,57.71,11.9\n"));
    g_free(test_scratch_file("e.yaml", yaml));
    assert_needs_leave(command, "e.yaml:2: ");
}

Test(allow_code, every_command_that_loads_a_scenario_asks)
{
    const char *const commands[] = { "run e.yaml", "check s.yaml e.yaml", "compare e.yaml",
                                     "hunt e.yaml", "sweep e.yaml --vary seed=1,2" };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_file_needs_leave(commands[i], NODES "\"C-o r_E\": hike.gpx\n");
    }
}

Test(allow_code, wherever_the_key_stands)
{
    const char *const files[] = {
        "seed: 1\nnodes: [{ area: 9 }, { area: 9, CORE: hike.gpx }]\n",
        "seed: 1\nnodes: [{ imported: [{ name: a, at: [0, 0], core: hike.gpx }] }]\n",
        IMPORTED "edit: [{ name: Hill, core: hike.gpx }]\n",
        "seed: 1\nanchors: [&it { area: 9, core: hike.gpx }]\nnodes: [*it]\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        assert_file_needs_leave("run e.yaml", files[i]);
    }
}

Test(allow_code, a_sweep_section_is_no_command_line)
{
    const char *const files[] = {
        NODES "sweep: { core: [built-in, hike.gpx] }\n",
        NODES "sweep: { nodes.n.Co-re.: [hike.gpx] }\n",
        NODES "sweep: { nodes.n: ['{ core: hike.gpx }'] }\n",
        NODES "sweep: { 'core=hike.gpx #': [1] }\n",
        IMPORTED "sweep: { edit: ['[{ name: Hill, core: hike.gpx }]'] }\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        assert_file_needs_leave("sweep e.yaml", files[i]);
    }
}

Test(allow_code, the_refusal_comes_before_even_a_typed_core_is_loaded)
{
    assert_file_needs_leave("run e.yaml --set core=hike.gpx",
                            "seed: 1\nnodes: [{ area: 9, core: hike.gpx }]\n");
}

Test(allow_code, a_name_cannot_turn_a_comparisons_own_change_into_a_core)
{
    g_free(test_scratch_file("e.yaml", "nodes: [{ name: n, area: 9 }, { name: 'n.core=hike.gpx #', "
                                       "area: 9, nara: { flaw: none } }]\n"));
    shell(2, "flaw", "cp " TELLTALE " hike.gpx; narasim compare e.yaml --change core=" FLAWED_CORE);
    shell(0, "", "test ! -e loaded");
}

Test(allow_code, a_run_folder_that_somebody_sent)
{
    shell(0, "",
          "narasim run s.yaml --set duration=1m --out mine; cp -r mine sent\n"
          "sed -i '1i core: ../hike.gpx' sent/scenario.yaml");
    const char *const commands[] = { "trace sent --node n-1", "screen sent --node n-1",
                                     "diff mine sent", "run sent/scenario.yaml" };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_needs_leave(commands[i], "sent/scenario.yaml:1: ");
    }
    shell(0, "n-1\t",
          "rm loaded; narasim report sent\n"
          "narasim --complete 'narasim trace sent --allow-code --node '\n"
          "narasim --complete 'narasim run sent/scenario.yaml --allow-code --set nara.'\n"
          "test ! -e loaded");
}

Test(allow_code, a_typed_core_needs_no_flag_and_the_reports_command_repeats_its_run)
{
    shell(0, "The runs are the same",
          "narasim run s.yaml --set duration=10m --set nodes.n.core=" REAL_CORE " --out a; cd a\n"
          "again=$(grep -o 'narasim run scenario.yaml[^\"]*' report.json); $again\n"
          "narasim diff . ../again --allow-code");
    shell(0, "",
          "echo 'core: built-in' >> s.yaml; narasim run s.yaml --set duration=1m --out b\n"
          "not grep -q allow-code b/report.json");
}
