/* No command loses a file that a user wrote or edited, or results that it cannot replace whole. */
#include "tests/cli/shell.h"

#define BRIEFLY " s.yaml --set duration=10m --set warm_up=0 "
#define RUN "narasim run" BRIEFLY
#define COMPARE "narasim compare" BRIEFLY "--seeds 2 --gate nodes.count "
#define SWEEP "narasim sweep" BRIEFLY "--vary radio.hop_limit=2,3 "

static const struct {
    const char *command;
    const char *file;
} writers[] = {
    { RUN, "baseline/nodes.csv" },
    { COMPARE, "comparison.md" },
    { COMPARE, "before/scenario.yaml" },
    { SWEEP, "sweep.csv" },
};

/* In a folder of its own, with the command in $write and one of its files in $file. */
static void for_each_writer(const char *expected, const char *script)
{
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        g_autofree char *whole =
            g_strdup_printf("cd $(mktemp -dp .); cp ../s.yaml .; write='%s'; file=%s\n%s",
                            writers[i].command, writers[i].file, script);
        shell(0, expected, whole);
    }
}

TestSuite(kept_files, .timeout = 120);

Test(kept_files, unedited_results_are_replaced_and_edited_ones_moved_aside)
{
    for_each_writer("moved to out/a.earlier-2\n",
                    "$write --out out/a; rm out/a/$file; $write --out out/a 2> said\n"
                    "test \"$(ls -A out)\" = a; not grep moved said; cp -r out/a fresh\n"
                    "echo '# mine' >> out/a/$file; chmod a-w out/a/$file; cp -r out/a edited\n"
                    "mkdir out/a.earlier-1; $write --out out/a\n"
                    "diff -r edited out/a.earlier-2; diff -r fresh out/a; rmdir out/a.earlier-1");
}

Test(kept_files, an_edit_that_keeps_the_size_and_date_is_seen_and_so_is_write_protection)
{
    shell(0, "",
          RUN "--out a; cp -p a/nodes.csv dated; sed -i s/n-1/m-1/ a/nodes.csv\n"
              "touch -r dated a/nodes.csv;" RUN "--out a; grep -q m-1 a.earlier-1/nodes.csv\n"
              "chmod a-w a/nodes.csv;" RUN "--out a; test -f a.earlier-2/nodes.csv\n"
              "echo broken > a/summary.json;" RUN
              "--out a; grep -q broken a.earlier-3/summary.json");
}

Test(kept_files, a_users_own_file_stops_every_command)
{
    for_each_writer("left as it is",
                    "mkdir -p $(dirname a/$file); echo mine > a/$file; cp -r a mine\n"
                    "$write --out a && exit 9; test $? = 2; diff -r a mine\n"
                    "$write --out b; echo mine > b/notes; cp -r b added\n"
                    "$write --out b && exit 9; test $? = 2; diff -r b added");
    shell(2, "not a comparison folder",
          RUN "--out r/before;" RUN "--out r/after;" COMPARE "--out r");
    shell(2, "is no part of a hunt's", "narasim hunt s.yaml --out r/before");
}

/* A page is larger than this limit, and a sweep's part is smaller. */
Test(kept_files, a_failed_write_leaves_the_earlier_results_whole)
{
    for_each_writer("File too large",
                    "$write --out out/a; cp -r out earlier\n"
                    "(ulimit -f 200; exec $write --seed 9 --out out/a) && exit 9; test $? = 3\n"
                    "diff -r -x parts earlier out");
}

/* While the test holds the lock of `out`, the command has all but the swap behind it. */
Test(kept_files, the_latest_possible_interrupt_leaves_the_earlier_results_whole)
{
    shell(0, "",
          COMPARE "--out out/a; cp -r out earlier; exec 3< out\n" COMPARE
                  "--seed 9 --set duration=2d --out out/a 3<&- &\n"
                  "until test -e out/.narasim-draft-*; do sleep 0.01; done; flock 3\n"
                  "until test -e out/.narasim-draft-*/.narasim-manifest; do sleep 0.01; done\n"
                  "kill $!; flock -u 3; wait $! && exit 9; test $? = 143; diff -r earlier out");
}

Test(kept_files, several_at_once_leave_the_whole_of_one)
{
    shell(0, "",
          "for seed in 1 3 5; do " COMPARE "--seed $seed --out $seed; done\n"
          "for seed in 1 3 5; do " COMPARE "--seed $seed --out out/a & started+=\" $!\"; done\n"
          "for process in $started; do wait $process; done; test \"$(ls -A out)\" = a\n"
          "diff -rq 1 out/a || diff -rq 3 out/a || diff -rq 5 out/a");
}

Test(kept_files, a_folders_own_edited_scenario_runs_into_it)
{
    shell(0, "moved to results.earlier-1\n",
          RUN "--out a; echo '# mine' >> a/scenario.yaml\n"
              "narasim run a/scenario.yaml --out a; grep -q '# mine' a.earlier-1/scenario.yaml\n"
              "cd a; echo '# again' >> scenario.yaml\n"
              "for time in 1 2; do narasim run scenario.yaml --out .; done\n"
              "test ! -e results.earlier-2; grep -q '# again' results.earlier-1/scenario.yaml\n"
              "cd ..;" RUN
              "--out a; grep -q '# again' a.earlier-2/results.earlier-1/scenario.yaml");
}

Test(kept_files, the_working_folder_stays_in_place)
{
    for_each_writer("", "$write --out fresh; mkdir a; cd a; write=${write/s.yaml/../s.yaml}\n"
                        "$write --out .; $write --out .; diff -r . ../fresh");
}

Test(kept_files, report_keeps_an_edited_page_and_its_own_page_is_no_edit)
{
    shell(0, "moved to a/report.earlier-1.html",
          RUN "--out a; cp a/report.html page; echo mine >> a/report.html; narasim report a\n"
              "cmp page a/report.html;" RUN "--out a\n"
              "tail -1 a.earlier-1/report.earlier-1.html | grep -q mine");
    /* Other data stands in for another version of narasim, which makes another page. */
    shell(0, "",
          RUN "--out b; cp b/report.json data; sed -i s/Small/Other/ b/report.json\n"
              "narasim report b; grep -q Other b/report.html; cp data b/report.json\n" RUN
              "--out b; test ! -e b.earlier-1");
}
